# `make quick`: the whole workflow with few replicates.
label: Quick run, few replicates
chapter5:
  resamples: 200
  largest: 1000
chapter10:
  replicates: 6
  batch_size: 3
chapter12:
  replicates: 4
hilbert:
  repeats: 20
theorems:
  repeats: 200
calibration:
  trials: 50
  splits: 10
  redraws: 2
  witnessed: 20
league:
  replicates: 2
  batch_size: 1
