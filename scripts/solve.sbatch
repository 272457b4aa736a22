#!/usr/bin/env bash
# Runs one ramsey command on the whole allocation. Submit it from a folder that all nodes share:
#
#   sbatch --nodes 16 --cpus-per-task 64 scripts/solve.sbatch solve -n 10 --no-certificate
#
# Ten minutes before its time limit the job saves what it has and exits with 3. Submit it again to go on.
#SBATCH --job-name=ramsey
#SBATCH --ntasks-per-node=1
#SBATCH --mem=0
#SBATCH --time=12:00:00
#SBATCH --signal=B:USR1@600
set -euo pipefail

# Slurm sets SLURM_NTASKS only for some ways of asking. Without it there is one rank for each node.
ranks=${SLURM_NTASKS:-${SLURM_JOB_NUM_NODES:-1}}
# Without --cpus-per-task or --threads, ramsey takes the cores that each rank is given.
if [[ -n ${SLURM_CPUS_PER_TASK-} && ! " $* " =~ \ --threads[\ =] ]]; then
  set -- "$@" --threads "$SLURM_CPUS_PER_TASK"
fi

# Bound to one core, as it is by default, a rank would have one thread.
mpirun -n "$ranks" --bind-to none "${RAMSEY:-ramsey}" "$@" &
job=$!
# mpirun passes this signal on to every rank.
trap 'kill -USR1 "$job"' USR1
# A signal ends the first wait early. The second gives the job's own exit code.
while kill -0 "$job" 2> /dev/null; do wait "$job" || true; done
wait "$job"
