# Override any of these with `--configfile FILE` or `--config seed=1`. An unknown key is an error.

# Every random stream derives from this number and from what it is drawn for.
seed: 2010
# Stamped on every table and figure, when not empty.
label: ""

style:
  formats: [png, pdf]
  width: 6.5 # inches
  dpi: 150
  font: DejaVu Sans
  font_size: 9
  matplotlib: {} # any further rcParams

data:
  downloads: data/downloads
  timeout: 15 # seconds without an answer before a source counts as unreachable

chapter5:
  kernels: [gaussian, exponential, laplace, sigmoid, polynomial]
  resamples: 2000 # of the bootstrap over data sets
  largest: null # leave out data sets with more rows than this

chapter10:
  replicates: 500
  batch_size: 50 # replicates to a job; it changes no result

chapter12:
  replicates: 40

hilbert:
  paths: 500
  points: 100
  repeats: 1000
  studies: 5 # the whole study is repeated, to learn how far its two numbers vary

theorems:
  repeats: 4000

calibration:
  trials: 1000 # simulated databases and studies, for each rule
  splits: 200 # of Chapter 10's replicates into two halves
  redraws: 20 # of the results behind each claim
  witnessed: 150 # samples of Chapter 10 that libsvm recomputes

league:
  replicates: 10
  batch_size: 5

# Your own studies: see docs/extending.md.
own_designs: {}
own_databases: {}
