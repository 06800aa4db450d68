"""Sufficient dimension reduction: find the few combinations of X that carry what X says of y."""

# Each is imported on first use, so that `svmir --help` does not wait for the numeric stack.
lazy from .components.functional import FunctionalPCA as FunctionalPCA
lazy from .components.kernel_pca import KernelPCA as KernelPCA
lazy from .components.potential import p_hat as p_hat
lazy from .components.potential import pi_hat as pi_hat
lazy from .components.potential import predictive_potential as predictive_potential
lazy from .covariance.mcd import robust_covariance as robust_covariance
lazy from .display.plots import plot_eigenvalues as plot_eigenvalues
lazy from .display.plots import plot_loadings as plot_loadings
lazy from .display.plots import plot_response as plot_response
lazy from .forward.kdr import KDR as KDR
lazy from .forward.mave import MAVE as MAVE
lazy from .forward.opg import OPG as OPG
lazy from .forward.sae import SAE as SAE
lazy from .inference.asymptotic import standard_errors as standard_errors
lazy from .inference.bootstrap import bootstrap as bootstrap
lazy from .inference.dimension_tests import dimension_tests as dimension_tests
lazy from .inference.evaluation import evaluate as evaluate
lazy from .inference.predictors import predictor_tests as predictor_tests
lazy from .inverse.dr import DR as DR
lazy from .inverse.gcr import GCR as GCR
lazy from .inverse.iht import IHT as IHT
lazy from .inverse.ols import OLS as OLS
lazy from .inverse.phd import PHD as PHD
lazy from .inverse.save import SAVE as SAVE
lazy from .inverse.scr import SCR as SCR
lazy from .inverse.seeded import SeededSDR as SeededSDR
lazy from .inverse.sir import SIR as SIR
lazy from .laws.association import information_criterion as information_criterion
lazy from .laws.association import squared_multiple_correlation as squared_multiple_correlation
lazy from .laws.ordering import arctan_law as arctan_law
lazy from .laws.ordering import elliptical_law as elliptical_law
lazy from .laws.ordering import joint_ordering_law as joint_ordering_law
lazy from .machines.svmir import SVMIR as SVMIR
lazy from .nonlinear.kernel_sir import KernelSIR as KernelSIR
lazy from .nonlinear.kernel_svmir import KernelSVMIR as KernelSVMIR
lazy from .nonlinear.polynomial import PolynomialSDR as PolynomialSDR
lazy from .numeric.errors import TooLargeError as TooLargeError
lazy from .numeric.errors import UndeterminedDirectionError as UndeterminedDirectionError
lazy from .numeric.subspace import subspace_distance as subspace_distance
lazy from .prediction.estimators import SDRClassifier as SDRClassifier
lazy from .prediction.estimators import SDRRegressor as SDRRegressor
lazy from .refined.estimator import RefinedSVMIR as RefinedSVMIR

__all__ = [name for name in dir() if not name.startswith("_")]
__version__ = "0.2.0"
