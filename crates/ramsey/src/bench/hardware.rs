//! The machine that a rank runs on.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, System};

#[derive(Serialize, Deserialize)]
pub struct Hardware {
    host: Option<String>,
    pub processor: Option<String>,
    architecture: String,
    logical_cores: usize,
    memory_bytes: u64,
    system: Option<String>,
    threads: usize,
}

impl Hardware {
    pub fn here() -> Hardware {
        let mut system = System::new();
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        system.refresh_memory();
        Hardware {
            host: System::host_name(),
            processor: system.cpus().first().map(|cpu| cpu.brand().trim().into()),
            architecture: std::env::consts::ARCH.into(),
            logical_cores: system.cpus().len(),
            memory_bytes: system.total_memory(),
            system: System::long_os_version(),
            threads: rayon::current_num_threads(),
        }
    }
}
