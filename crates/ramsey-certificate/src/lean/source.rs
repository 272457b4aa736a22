//! The text of the Lean file. Data is packed into hexadecimal numerals, which Lean reads far faster than lists.

use super::LeanModule;
use super::strategy::{Entry, Step, Strategy};
use std::fmt::{self, Display, Formatter};

const PLAYERS: [&str; 2] = ["first", "second"];
/// Larger pages make the tree shallower, and each look-up shift a longer numeral.
const MOST_PAGE_ENTRIES: usize = 32;
/// The kernel keeps all that it computes until a theorem is done, so this bounds its memory.
const STEPS_PER_THEOREM: usize = 400;

impl LeanModule {
    pub(super) fn namespace(&self) -> String {
        format!("Sim.Exported.{}K{}", if self.game.plus { "SimPlus" } else { "Sim" }, self.game.vertices)
    }

    fn game_name(&self) -> &str {
        if self.game.plus { ".simPlus" } else { ".sim" }
    }

    fn write_part(&self, out: &mut Formatter, prover: usize, entries: &[Entry]) -> fmt::Result {
        let (n, name) = (self.game.vertices, PLAYERS[prover]);
        writeln!(out, "namespace {name}\n")?;
        writeln!(out, "def part : Part := ⟨{}, .{name}, {}⟩\n", self.game_name(), self.winner.is_some())?;
        write!(out, "noncomputable def table : Kernel.Table :=")?;
        write_table(out, n, &entries.iter().collect::<Vec<_>>(), 1)?;
        writeln!(out, "\n\ntheorem checked0 : table.Checked {n} part 0 := .none\n")?;
        let mut known = 0;
        while known < entries.len() {
            let mut steps = 0;
            let fits = |entry: &&Entry| {
                let has_room = steps < STEPS_PER_THEOREM;
                steps += entry.proof.len();
                has_room
            };
            let total = known + entries[known..].iter().take_while(fits).count();
            writeln!(out, "theorem checked{total} : table.Checked {n} part {total} := checked{known}.extend [")?;
            for entry in &entries[known..total] {
                write_proof(out, &entry.proof)?;
            }
            writeln!(out, "  ] (by decide +kernel)\n")?;
            known = total;
        }
        writeln!(out, "theorem proved : part.Proved {n} := checked{known}.proved (by decide +kernel)\n\nend {name}\n")
    }
}

impl Display for LeanModule {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "-- Written by `ramsey export --lean`, in data format 1. Do not edit.")?;
        writeln!(out, "-- The certificate's digest is {}.", self.digest)?;
        writeln!(out, "import Sim.Kernel.Soundness\n\nnamespace {}\n", self.namespace())?;
        for (prover, Strategy(entries)) in &self.parts {
            self.write_part(out, *prover, entries)?;
        }
        let subject = format!("{} {}", self.game_name(), self.game.vertices);
        match self.winner.map(|winner| PLAYERS[winner]) {
            Some(winner) => writeln!(out, "theorem claim : Wins {subject} .{winner} := Wins.of_part {winner}.proved")?,
            None => writeln!(out, "theorem claim : Draw {subject} := Draw.of_parts first.proved second.proved")?,
        }
        writeln!(out, "\nend {}", self.namespace())
    }
}

fn write_table(out: &mut Formatter, n: usize, entries: &[&Entry], depth: usize) -> fmt::Result {
    write!(out, "\n{}", "  ".repeat(depth))?;
    if entries.len() > MOST_PAGE_ENTRIES {
        write!(out, "(.node")?;
        for parity in 0..2 {
            write_table(out, n, &entries.iter().copied().skip(parity).step_by(2).collect::<Vec<_>>(), depth + 1)?;
        }
    } else {
        let mut bits = Vec::new();
        for Entry { position, .. } in entries {
            bits.extend([position.mover == 1, position.taken]);
            bits.extend(
                position.neighbors[..n].iter().flatten().flat_map(|row| (0..n).map(move |v| row >> v & 1 == 1)),
            );
        }
        write!(out, "(.page 0x")?;
        for digit in bits.chunks(4).rev() {
            write!(out, "{:x}", digit.iter().rfold(0, |digit, &bit| digit << 1 | u8::from(bit)))?;
        }
    }
    write!(out, ")")
}

/// A proof is read from its low end, so the steps stand from right to left, with `_` between them.
fn write_proof(out: &mut Formatter, proof: &[Step]) -> fmt::Result {
    for (i, step) in proof.iter().rev().enumerate() {
        out.write_str(if i == 0 { "  0x" } else { "_" })?;
        match step {
            Step::EveryMove => write!(out, "01")?,
            Step::Cite { entry, map } => {
                map.iter().rev().try_for_each(|image| write!(out, "{image:02x}"))?;
                write!(out, "{entry:08x}02")?;
            }
            Step::Stop => write!(out, "03")?,
            Step::Color(u, v) => write!(out, "{v:02x}{u:02x}04")?,
            Step::FullBoard => write!(out, "05")?,
        }
    }
    writeln!(out, ",")
}
