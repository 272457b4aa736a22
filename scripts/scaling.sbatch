#!/usr/bin/env bash
# Measures speed-up over 1, 2, 4… ranks and threads, up to the allocation. Submit it from the repository:
#
#   sbatch --nodes 8 --cpus-per-task 32 scripts/scaling.sbatch blocks-k9 general-k8 search-k9
#SBATCH --job-name=ramsey-scaling
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=02:00:00
set -euo pipefail

doublings() {
  local count list=$1
  for ((count = 1; count < $1; count *= 2)); do list+=,$count; done
  echo "$list"
}

# Slurm sets the first variable of each pair only for some ways of asking.
ranks=${SLURM_NTASKS:-${SLURM_JOB_NUM_NODES:-1}}
threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}

# The user's flags come last, and so replace these.
python3 scripts/scaling.py --ramsey "${RAMSEY:-ramsey}" --out "out/scaling-${SLURM_JOB_ID:-local}" \
  --ranks "$(doublings "$ranks")" --threads "$(doublings "$threads")" "$@"
