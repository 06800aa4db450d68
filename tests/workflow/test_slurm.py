"""The Slurm profile, on a real one-node cluster that listens on loopback alone."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("part")]

SLURM_CONF = """\
ClusterName=local
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket={folder}/munge
SlurmUser=root
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
MinJobAge=3600
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=12000
PartitionName=main Nodes=ALL Default=YES State=UP
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def slurm_commands():
    """A folder of Slurm's commands, each bound to a running cluster."""
    if os.geteuid() != 0 or not all(map(shutil.which, ("munged", "slurmctld", "slurmd", "sbatch"))):
        pytest.skip("needs root, and Debian's slurmctld, slurmd, slurm-client and munge")
    with tempfile.TemporaryDirectory() as name:
        folder, daemons = Path(name), []
        conf, key = folder / "slurm.conf", folder / "key"
        ports, host = (free_port(), free_port()), socket.gethostname().partition(".")[0]
        conf.write_text(SLURM_CONF.format(host=host, ports=ports, folder=folder))
        key.write_bytes(os.urandom(128))
        key.chmod(0o600)
        munge = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("pid", "seed", "log")]
        environment = os.environ | {"SLURM_CONF": str(conf)}
        # Snakemake's plugin clears SLURM_* variables, so each command sets its own.
        for client in ("sacct", "sbatch", "scancel", "scontrol", "sinfo", "squeue", "srun"):
            (folder / client).write_text(
                f'#!/bin/sh\nSLURM_CONF={conf} exec {shutil.which(client)} "$@"\n'
            )
            (folder / client).chmod(0o755)
        try:
            for command in (
                [
                    "munged",
                    "-F",
                    "--force",
                    f"--socket={folder}/munge",
                    f"--key-file={key}",
                    *munge,
                ],
                ["slurmctld", "-D"],
                ["slurmd", "-D"],
            ):
                daemons.append(subprocess.Popen(command, env=environment))
                time.sleep(1)
            subprocess.run(["srun", "true"], env=environment, check=True, timeout=60)
            yield folder
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


def test_a_cluster_gives_the_same_bytes(finished, slurm_commands, monkeypatch):
    monkeypatch.setitem(finished.environment, "PATH", f"{slurm_commands}:{os.environ['PATH']}")
    # This cluster keeps no accounts, and its jobs are short.
    options = (
        "--slurm-no-account --slurm-status-command squeue --latency-wait 5 "
        "--slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2"
    )
    options += " --profile workflow/profiles/slurm -- figures/hilbert_1.png figures/hilbert_2.png"
    finished.reproduce(*options.split(), out="cluster")
    assert len(finished.printed("cluster")) == 4
    assert finished.printed("cluster").items() <= finished.printed().items()
    assert finished.planned("figures/hilbert_1.png", out="cluster") == {}
    completed = finished.run(
        slurm_commands / "squeue", "--noheader", "--states=COMPLETED"
    ).splitlines()
    assert len(completed) >= len(list((finished.root / "cluster/results/records").iterdir()))
