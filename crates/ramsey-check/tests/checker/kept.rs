//! Certificates of each format that has been released, with every rule. They are never regenerated: if this test fails,
//! a change has broken users' files, and needs a new version with a reader for the old one.

use ramsey_check::{Claim, Options, check};

#[test]
fn kept_certificates_prove_their_claims() {
    for (name, claim, rules) in [
        ("version-1-core", Claim::Second, "core"),
        ("version-1-core-draw", Claim::Draw, "core"),
        ("version-1-core-three-players", Claim::CanBeForcedToLose([true, false, true]), "core"),
        ("version-1-counting", Claim::Second, "core forgetting dominance counting"),
        ("version-1-nimbers", Claim::First, "core forgetting dominance nimbers"),
    ] {
        let file = std::fs::read(format!("{}/tests/kept/{name}.cert.zst", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let verified = check(file.as_slice(), &Options::default()).unwrap();
        assert_eq!(verified.header().claim(), claim, "{name}");
        assert!(verified.header().text().contains(&format!("\nrules {rules}\n")), "{name}");
    }
}
