//! What a launcher's variables say of this process.

/// Set it to let a launcher start processes that have nothing to do with each other.
pub const ALONE_VARIABLE: &str = "RAMSEY_ALONE";

/// The number of processes that were started as one job with this one, which counts itself.
pub fn launched_ranks() -> usize {
    ranks_by(|name| std::env::var(name).ok(), std::process::id())
}

fn ranks_by(variable: impl Fn(&str) -> Option<String>, process: u32) -> usize {
    let is_off = |value: &str| ["", "0", "false", "no", "off"].iter().any(|off| value.trim().eq_ignore_ascii_case(off));
    if variable(ALONE_VARIABLE).is_some_and(|value| !is_off(&value)) {
        return 1;
    }
    // A shell under `srun --pty` is a task, and whatever is typed there inherits a task's variables. So does a further
    // `srun`, but that names each of its own tasks.
    let is_typed = variable("SLURM_PTY_PORT").is_some() && variable("SLURM_TASK_PID") != Some(process.to_string());
    // `SLURM_NTASKS` is not among these: it is set in the batch script itself, where a plain command runs once.
    let sizes = [
        ("OMPI_COMM_WORLD_SIZE", true),
        // Both srun and MPICH's launcher set this one, and only the latter sets `MPI_LOCALNRANKS`.
        ("PMI_SIZE", !is_typed || variable("MPI_LOCALNRANKS").is_some()),
        ("MV2_COMM_WORLD_SIZE", true),
        ("SLURM_STEP_NUM_TASKS", !is_typed),
    ];
    sizes.into_iter().find_map(|(name, counts)| variable(name).filter(|_| counts)?.parse().ok()).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_launcher_makes_several_ranks() {
        let shell = "SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=40000";
        for (variables, ranks) in [
            ("SLURM_NTASKS=4", 1),
            ("SLURM_STEP_NUM_TASKS=4", 4),
            ("SLURM_STEP_NUM_TASKS=4 SLURM_TASK_PID=6", 4),
            (&format!("{shell} SLURM_TASK_PID=6 PMI_SIZE=4"), 1),
            (&format!("{shell} SLURM_TASK_PID=7"), 4),
            (&format!("{shell} OMPI_COMM_WORLD_SIZE=2"), 2),
            (&format!("{shell} PMI_SIZE=2 MPI_LOCALNRANKS=2"), 2),
            ("PMI_SIZE=3 RAMSEY_ALONE=1", 1),
            ("PMI_SIZE=3 RAMSEY_ALONE=0", 3),
            ("PMI_SIZE=3 RAMSEY_ALONE=", 3),
            ("PMI_SIZE=3 RAMSEY_ALONE=False", 3),
        ] {
            let variable = |name: &str| {
                variables.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=').map(String::from))
            };
            assert_eq!(super::ranks_by(variable, 7), ranks, "{variables}");
        }
    }
}
