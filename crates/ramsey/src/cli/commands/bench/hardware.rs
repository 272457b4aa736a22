//! The machine that a rank runs on.

use serde_json::{Value as Json, json};
use sysinfo::{CpuRefreshKind, System};

pub(super) fn describe() -> Json {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    system.refresh_memory();
    json!({
        "host": System::host_name(),
        "processor": system.cpus().first().map(|cpu| cpu.brand().trim()),
        "architecture": std::env::consts::ARCH,
        "logical_cores": system.cpus().len(),
        "memory_bytes": system.total_memory(),
        "system": System::long_os_version(),
        "threads": rayon::current_num_threads(),
    })
}
