"""The public names of commit bf718ba. Names may be added to gpurepro, but never taken from here."""


def _words(text):
    return text.split()


EXPORTS = _words("Cell Crash CudaError Hang Leak Raises Rank WrongResult case load")
CASE_ARGUMENTS = _words("""
    source fix gpus threads processes params env where faulty known intermittent affected timeout
    trials shared exclusive reusable context leak_check""")
RANK = _words("index size process thread device cell barrier broadcast once deadline")
CELL = _words("variant gpus threads processes layout ranks params env")

# Each is --NAME for `gpurepro run`, --gpurepro-NAME for pytest, and a key of [tool.gpurepro].
SETTINGS = _words("""
    out gpus threads processes trials rule-out sanitizer timeout startup-timeout jobs device
    require-gpus emulate seed no-peer-access preload shard resume baseline scheduler inline""")
OPTIONS = {
    "run": ["-k"],  # and the settings
    "list": _words("-k --json"),
    "new": _words("--dir --gpu --host"),
    "sweep": _words("""
        --env --ignore --shared --out --gpus --threads --processes --trials --rule-out --sanitizer
        --timeout --jobs --require-gpus"""),
    "triage": _words("""
        -k --budget --fault --env --ignore --shared --out --gpus --threads --processes --trials
        --rule-out --timeout --startup-timeout --device --require-gpus --emulate --seed
        --no-peer-access --preload"""),
    "explain": ["--json"],
    "export": _words("-k --out --check --no-check --gpus --threads --processes --trials --timeout"),
    "doctor": ["--json"],
    "compare": ["--json"],
    "merge": _words("--out --baseline"),
    "report": ["--out"],
}

COLUMNS = _words("""
    id case variant gpus threads processes layout params env machine device expected outcome
    library error code signature first_rank trials hits rate_low rate_high verdict reason seconds
    rerun faults warm""")
RUN_FILES = _words("run.json trials.jsonl cells.csv matrix.md junit.xml report.html")
KEYS = {
    "manifest": _words(
        "format gpurepro started machine settings environment selection sources packages plan"
    ),
    "environment": _words("gpus driver cuda mps python system libraries settings commit modified"),
    "planned cell": _words(
        "id case variant gpus layout expectation trials timeout params env device rerun source fix"
    ),
    "trial": _words("id trial outcome fault ranks seconds fresh"),
    "fault": _words("outcome message error rank process location source details types"),
    "list": _words("case id source fix cells expected"),
    "explain": _words("library code name line count"),
    "doctor": _words("name status detail remedy"),
    "compare": _words("fails baseline changes environment sources compared added left_out"),
    "change": _words("id kind fails detail old new rerun"),
    "side": _words("verdict signature device machine hits trials"),
    "triage": _words("""
        subject reproduced fault confirmed smallest smallest_layout device rerun reported_at
        caused_at kernel sanitizer_report layouts experiments suggestions similar_cases not_done
        seconds budget environment"""),
    "triage fault": _words(
        "signature description outcome library error code rank sticky xids details"
    ),
    "triage layout": _words(
        "gpus threads processes layout hits trials rate_low rate_high other_faults"
    ),
    "experiment": _words("name title result reason hits trials rate_low rate_high faults"),
}
