def test_a_run_that_found_no_sources_cannot_be_resumed_after_an_edit(project):
    # pytest before 8.3.3 reads a plugin's properties like this, before any case is collected.
    project.write("pytest.ini", "")
    project.write(
        "conftest.py",
        """
        def pytest_plugin_registered(plugin):
            if type(plugin).__name__ == "Selection":
                plugin.sources
        """,
    )
    project.cases("@case(gpus=[0])\ndef test_it(rank): assert True")
    assert project.run().returncode == 0
    project.cases("@case(gpus=[0])\ndef test_it(rank): assert False")
    resumed = project.run("--resume")
    assert resumed.returncode == 2
    assert "(unknown sources) changed" in resumed.stdout
