# The article's references, in Typst's own format.
dissertation:
  type: thesis
  author: Artemiou, Andreas
  title: Topics on supervised and unsupervised dimension reduction
  genre: PhD dissertation
  publisher: The Pennsylvania State University
  date: 2010
jones:
  type: article
  author: ["Jones, Ben", "Artemiou, Andreas"]
  title: On principal components regression with Hilbertian predictors
  date: 2020
  page-range: 627-644
  serial-number: {doi: 10.1007/s10463-018-0702-9}
  parent: {type: periodical, title: Annals of the Institute of Statistical Mathematics, volume: 72}
artemiou-li:
  type: article
  author: ["Artemiou, Andreas", "Li, Bing"]
  title: "On principal components and regression: a statistical explanation of a natural phenomenon"
  date: 2009
  page-range: 1557-1565
  parent: {type: periodical, title: Statistica Sinica, volume: 19}
sir:
  type: article
  author: Li, Ker-Chau
  title: Sliced inverse regression for dimension reduction
  date: 1991
  page-range: 316-342
  parent: {type: periodical, title: Journal of the American Statistical Association, volume: 86}
dr:
  type: article
  author: ["Li, Bing", "Wang, Shaoli"]
  title: On directional regression for dimension reduction
  date: 2007
  page-range: 997-1008
  parent: {type: periodical, title: Journal of the American Statistical Association, volume: 102}
svm:
  type: article
  author: ["Cortes, Corinna", "Vapnik, Vladimir"]
  title: Support-vector networks
  date: 1995
  page-range: 273-297
  parent: {type: periodical, title: Machine Learning, volume: 20}
kernel-pca:
  type: article
  author: ["Schölkopf, Bernhard", "Smola, Alexander", "Müller, Klaus-Robert"]
  title: Nonlinear component analysis as a kernel eigenvalue problem
  date: 1998
  page-range: 1299-1319
  parent: {type: periodical, title: Neural Computation, volume: 10}
