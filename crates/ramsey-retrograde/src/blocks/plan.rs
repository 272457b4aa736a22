//! Who values which block, in what order, and which slices of the deeper layer are in memory meanwhile.
//!
//! All sizes are known beforehand, so this is arithmetic, and changes no result.

use std::cmp::Reverse;
use std::collections::VecDeque;

/// One block's work in a step.
#[derive(Clone, Debug, Default)]
pub(super) struct Task {
    pub red: u64,
    /// The slices that it reads, each once, by their places in the deeper layer.
    pub children: Vec<usize>,
    /// In any unit of time.
    pub cost: u64,
    /// The memory of the slice that it leaves for the next step, and what more it needs while it runs.
    pub result_bytes: u64,
    pub working_bytes: u64,
}

/// Tasks that run side by side, and what is done before they begin.
#[derive(Debug, Default)]
pub(super) struct Round {
    /// Children that leave memory.
    pub evictions: Vec<usize>,
    /// Results of earlier rounds that leave memory, by red graph.
    pub discards: Vec<u64>,
    pub loads: Vec<usize>,
    pub tasks: Vec<Task>,
    /// The memory of all that is held by its end, and that is still free then.
    pub used: u64,
    pub free: u64,
}

/// More rounds load less at a time, and make threads wait more often.
const ROUNDS: u64 = 32;
const LEAST_ROUND_BYTES_PER_THREAD: u64 = 4 << 20;

/// Tasks are ranked in this many grades.
const GRADES: usize = 256;

/// Puts next, again and again, the task that has the greatest share of its children among the `room` bytes last read.
pub(super) fn order(tasks: Vec<Task>, child_bytes: &[u64], room: u64) -> Vec<Task> {
    let mut parents = vec![Vec::new(); child_bytes.len()];
    for (place, task) in tasks.iter().enumerate() {
        task.children.iter().for_each(|&child| parents[child].push(place));
    }
    let totals: Vec<u64> =
        tasks.iter().map(|task| task.children.iter().map(|&child| child_bytes[child]).sum()).collect();
    let grade =
        |task: usize, held: &[u64]| (held[task] as f64 / (totals[task] + 1) as f64 * (GRADES - 1) as f64) as usize;
    // A task is listed again whenever its grade changes, and what is out of date is skipped.
    let mut by_grade = vec![Vec::new(); GRADES];
    by_grade[0].extend((0..tasks.len()).rev());
    let (mut held, mut waiting) = (vec![0; tasks.len()], tasks.into_iter().map(Some).collect::<Vec<_>>());
    let (mut last_read, mut reads) = (vec![None; child_bytes.len()], VecDeque::new());
    let (mut readers, mut used, mut ordered) = (parents.iter().map(Vec::len).collect::<Vec<_>>(), 0, Vec::new());
    while let Some((listed, place)) = (0..GRADES).rev().find_map(|listed| Some((listed, by_grade[listed].pop()?))) {
        let Some(task) = waiting[place].take_if(|_| grade(place, &held) == listed) else { continue };
        let mut change = |child: usize, arrives: bool| {
            for &parent in parents[child].iter().filter(|&&parent| waiting[parent].is_some()) {
                held[parent] =
                    if arrives { held[parent] + child_bytes[child] } else { held[parent] - child_bytes[child] };
                by_grade[grade(parent, &held)].push(parent);
            }
        };
        for &child in &task.children {
            if last_read[child].replace(ordered.len()).is_none() {
                used += child_bytes[child];
                change(child, true);
            }
            reads.push_back((child, ordered.len()));
            readers[child] -= 1;
            if readers[child] == 0 {
                (last_read[child], used) = (None, used - child_bytes[child]);
            }
        }
        while used > room
            && let Some((child, time)) = reads.pop_front()
        {
            if last_read[child].take_if(|last| *last == time).is_some() {
                used -= child_bytes[child];
                change(child, false);
            }
        }
        ordered.push(task);
    }
    ordered
}

/// The tasks of one rank, in their order. Each task goes to the rank that holds or already needs most of its children,
/// among those that are not ahead in cost.
pub(super) fn place(
    tasks: Vec<Task>,
    child_bytes: &[u64],
    holders: &[usize],
    (rank, ranks): (usize, usize),
) -> Vec<Task> {
    let mut near: Vec<Vec<usize>> = holders.iter().map(|&holder| vec![holder]).collect();
    let share = tasks.iter().map(|task| task.cost).sum::<u64>() / ranks as u64;
    let (mut costs, mut nearness) = (vec![0; ranks], vec![0; ranks]);
    let is_own = |task: &Task| {
        nearness.fill(0);
        for &child in &task.children {
            near[child].iter().for_each(|&rank| nearness[rank] += child_bytes[child]);
        }
        let merit = |&rank: &usize| {
            let fits = costs[rank] + task.cost <= share;
            (fits, if fits { nearness[rank] } else { 0 }, Reverse(costs[rank]))
        };
        let best = (0..ranks).max_by_key(merit).expect("there is a rank");
        costs[best] += task.cost;
        task.children.iter().for_each(|&child| {
            if !near[child].contains(&best) {
                near[child].push(best);
            }
        });
        best == rank
    };
    tasks.into_iter().filter(is_own).collect()
}

/// The memory with which a task can run alone.
pub(super) fn least_bytes(task: &Task, child_bytes: &[u64]) -> u64 {
    let children = task.children.iter().map(|&child| child_bytes[child]);
    children.fold(task.result_bytes.saturating_add(task.working_bytes), u64::saturating_add)
}

/// Cuts the tasks into rounds that fit in `room`, as each must alone. When memory is short, results go first, since
/// no one reads them before the next step, and then the children that are next read latest.
pub(super) fn rounds(
    tasks: Vec<Task>,
    child_bytes: &[u64],
    mut is_held: Vec<bool>,
    room: u64,
    threads: usize,
) -> Vec<Round> {
    let target = tasks.iter().map(|task| task.result_bytes).sum::<u64>() / ROUNDS;
    let target = target.max(LEAST_ROUND_BYTES_PER_THREAD * threads as u64).min(room / 16);
    let mut reads = vec![VecDeque::new(); child_bytes.len()];
    for (time, task) in tasks.iter().enumerate() {
        task.children.iter().for_each(|&child| reads[child].push_back(time));
    }
    let (mut tasks, mut rounds) = (tasks.into_iter().peekable(), Vec::new());
    let (mut results, mut is_read) = (Vec::<(u64, u64)>::new(), vec![false; child_bytes.len()]);
    while tasks.peek().is_some() {
        let (mut round, mut working) = (Round::default(), Vec::<u64>::new());
        let (mut read, mut made, mut loaded) = (0, 0, 0);
        is_read.fill(false);
        while let Some(task) = tasks.peek() {
            let unread = task.children.iter().filter(|&&child| !is_read[child]);
            let more = unread.map(|&child| child_bytes[child]).sum::<u64>() + task.result_bytes + task.working_bytes;
            let busiest = working.iter().take(threads).sum::<u64>();
            let is_enough = round.tasks.len() >= threads && (made >= target || loaded >= room / 4);
            if !round.tasks.is_empty() && (is_enough || read + made + busiest + more > room) {
                break;
            }
            for &child in &task.children {
                reads[child].pop_front();
                read += child_bytes[child] * u64::from(!std::mem::replace(&mut is_read[child], true));
                if !std::mem::replace(&mut is_held[child], true) {
                    round.loads.push(child);
                    loaded += child_bytes[child];
                }
            }
            made += task.result_bytes;
            working.insert(working.partition_point(|&bytes| bytes > task.working_bytes), task.working_bytes);
            round.tasks.extend(tasks.next());
        }

        let mut idle: Vec<usize> = (0..is_held.len()).filter(|&child| is_held[child] && !is_read[child]).collect();
        idle.sort_by_key(|&child| reads[child].front().copied().unwrap_or(usize::MAX));
        let mut used = read + made + working.iter().take(threads).sum::<u64>();
        used += idle.iter().map(|&child| child_bytes[child]).chain(results.iter().map(|result| result.1)).sum::<u64>();
        loop {
            if let Some(child) = idle.pop_if(|&mut child| reads[child].is_empty() || used > room && results.is_empty())
            {
                (is_held[child], used) = (false, used - child_bytes[child]);
                round.evictions.push(child);
            } else if let Some((red, bytes)) = results.pop_if(|_| used > room) {
                used -= bytes;
                round.discards.push(red);
            } else {
                break;
            }
        }
        (round.used, round.free) = (used, room.saturating_sub(used));
        results.extend(round.tasks.iter().map(|task| (task.red, task.result_bytes)));
        // The largest begin first, so that threads end together.
        round.tasks.sort_by_key(|task| Reverse(task.cost));
        rounds.push(round);
    }
    rounds
}

/// Cuts the rounds into *spans*: those that need nothing brought or made room for join the one before, so that no thread
/// waits between them.
pub(super) fn spans(rounds: &[Round]) -> impl Iterator<Item = &[Round]> {
    rounds.chunk_by(|_, next| next.loads.is_empty() && next.discards.is_empty() && next.free > next.used / 4)
}

/// Cuts the rounds into *trips*: the spans whose loads are fetched together, while the trip before runs. Ranks wait for
/// each other at each trip, so all but the first, which nothing hides, are as long as the free memory allows.
///
/// No trip loads a child twice, since less than its size is free in a round that has to evict it.
pub(super) fn trips<'a>(rounds: &'a [Round], child_bytes: &[u64]) -> Vec<&'a [Round]> {
    let most = rounds.iter().map(|round| round.free / 2).min().unwrap_or(0);
    let (mut trips, mut start, mut end, mut loaded) = (Vec::new(), 0, 0, 0);
    for span in spans(rounds) {
        let bytes = span[0].loads.iter().map(|&child| child_bytes[child]).sum::<u64>();
        if end > 0 && (start == 0 || loaded + bytes > most) {
            trips.push(&rounds[start..end]);
            (start, loaded) = (end, 0);
        }
        (end, loaded) = (end + span.len(), loaded + bytes);
    }
    trips.extend((end > 0).then(|| &rounds[start..]));
    trips
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng;
    use rand::seq::SliceRandom;
    use std::collections::{HashMap, HashSet};

    /// Each reads a few neighbors on a ring of children. They come in any order.
    fn ring(seed: u64) -> (Vec<Task>, Vec<u64>) {
        let mut random = ramsey_testkit::seeded(seed);
        let mut task = |red: usize| Task {
            red: red as u64,
            children: (red..red + 6).map(|child| child % 200).collect(),
            cost: random.random_range(1..100),
            result_bytes: random.random_range(1..100),
            working_bytes: random.random_range(1..100),
        };
        let mut tasks: Vec<Task> = (0..200).map(&mut task).collect();
        tasks.shuffle(&mut random);
        (tasks, (0..200).map(|_| random.random_range(1..100)).collect())
    }

    #[test]
    fn rounds_hold_what_their_tasks_read_within_the_room_and_load_little() {
        for (seed, room, threads) in [(1, 800, 1), (2, 1500, 4), (3, 5000, 2), (4, 1 << 40, 3)] {
            let (tasks, bytes) = ring(seed);
            let (mut held, mut results, mut done, mut loads) = (HashSet::new(), HashMap::new(), HashSet::new(), 0);
            for round in rounds(order(tasks, &bytes, room), &bytes, vec![false; 200], room, threads) {
                assert!(round.evictions.iter().all(|child| held.remove(child)));
                assert!(round.discards.iter().all(|red| results.remove(red).is_some()));
                assert!(round.loads.iter().all(|&child| held.insert(child)));
                loads += round.loads.len();
                for task in &round.tasks {
                    assert!(task.children.iter().all(|child| held.contains(child)) && done.insert(task.red));
                    results.insert(task.red, task.result_bytes);
                }
                let working = round.tasks.iter().take(threads).map(|task| task.working_bytes).sum::<u64>();
                let used =
                    held.iter().map(|&child| bytes[child]).sum::<u64>() + results.values().sum::<u64>() + working;
                assert!(used <= round.used && round.used <= room);
            }
            assert!(done.len() == 200 && loads < 260, "{loads} loads");
        }
    }

    #[test]
    fn trips_are_few_where_memory_is_free_and_load_no_child_twice() {
        for seed in 0..40 {
            let ((tasks, bytes), room) = (ring(seed), if seed == 0 { 20_000 } else { 800 + 100 * seed });
            let rounds = rounds(tasks, &bytes, vec![false; 200], room, 1);
            let trips = trips(&rounds, &bytes);
            assert_eq!(trips.iter().map(|trip| trip.len()).sum::<usize>(), rounds.len());
            for trip in &trips {
                let mut loaded = HashSet::new();
                assert!(trip.iter().flat_map(|round| &round.loads).all(|child| loaded.insert(child)));
            }
            assert!(seed > 0 || trips.len() * 2 < spans(&rounds).count(), "{} trips", trips.len());
        }
    }

    #[test]
    fn ranks_share_the_cost_evenly_and_stay_near_their_children() {
        let (tasks, bytes) = ring(1);
        let holders: Vec<usize> = (0..200).map(|child| child / 50).collect();
        let shares = (0..4).map(|rank| place(order(tasks.clone(), &bytes, u64::MAX), &bytes, &holders, (rank, 4)));
        let (mut done, mut foreign) = (HashSet::new(), HashSet::new());
        for (rank, share) in shares.enumerate() {
            let cost = |tasks: &[Task]| tasks.iter().map(|task| task.cost).sum::<u64>();
            assert!(cost(&share) <= cost(&tasks) / 4 + 100 && share.iter().all(|task| done.insert(task.red)));
            let children = share.iter().flat_map(|task| task.children.clone());
            foreign.extend(children.filter(|&child| holders[child] != rank).map(|child| (rank, child)));
        }
        assert!(done.len() == 200 && foreign.len() < 80, "{} are sent", foreign.len());
    }
}
