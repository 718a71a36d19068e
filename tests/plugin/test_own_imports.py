"""pytest rewrites the asserts of a project's tests, and not those of gpurepro's modules."""


def test_only_the_projects_modules_are_rewritten(project):
    project.cases("""
        import sys

        @case(gpus=[0])
        def test_a_case(rank): pass

        def test_ordinary():
            assert "@pytest_ar" in globals()
            assert "@pytest_ar" not in vars(sys.modules["gpurepro._plugin.hooks"])
    """)
    done = project.pytest()
    assert done.returncode == 0 and "2 passed" in done.stdout, done.stdout
