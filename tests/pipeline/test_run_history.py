"""What a run leaves in Dagster's storage."""


def test_a_run_captures_no_output_and_so_starts_no_process_that_could_outlive_it(sample_brain):
    history = sample_brain.cache / "dagster"
    assert list(history.glob("history/runs/*.db"))
    assert list(history.rglob("compute_logs")) == []
