//! What a user of Slurm types, and what Slurm sets.

use crate::common::Folder;

#[test]
fn a_bare_size_is_said_to_be_bytes() {
    let folder = Folder::new();
    let warns = |size| folder.run(&["solve", "-n", "3", "--quiet", "--memory", size]).stderr.contains("read as bytes");
    assert_eq!(["4000", "4000M", "4000B", "4000000000"].map(warns), [true, false, false, false]);
}

#[test]
fn the_tasks_of_a_step_are_ranks_unless_they_are_alone_or_typed() {
    let folder = Folder::new();
    for (name, value, code) in [("RAMSEY_ALONE", "0", 2), ("RAMSEY_ALONE", "1", 0), ("SLURM_PTY_PORT", "40000", 0)] {
        let output =
            folder.command(&["value", "1"]).env("SLURM_STEP_NUM_TASKS", "4").env(name, value).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{name}={value}");
    }
}
