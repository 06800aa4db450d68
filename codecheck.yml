%YAML 1.1
---
# Run `make` in a fresh clone: it writes every file below. No independent check has been made, so
# the fields that a codechecker fills in are absent.
version: https://codecheck.org.uk/spec/config/1.0/
paper:
  title: Topics on supervised and unsupervised dimension reduction
  authors:
    - name: Andreas Artemiou
  reference: >-
    PhD dissertation, Pennsylvania State University, 2010. The second paper is Jones and Artemiou
    (2020), https://doi.org/10.1007/s10463-018-0702-9
manifest:
  - file: results/tables/table_5_1.csv
    comment: "Table 5.1. Π̂ and P̂, Gaussian kernel"
  - file: results/tables/table_5_2.csv
    comment: "Table 5.2. Π̂ and P̂, exponential kernel"
  - file: results/tables/table_5_3.csv
    comment: "Table 5.3. Π̂ and P̂, Laplace kernel"
  - file: results/tables/table_5_4.csv
    comment: "Table 5.4. Π̂ and P̂, sigmoid kernel"
  - file: results/tables/table_5_5.csv
    comment: "Table 5.5. Π̂ and P̂, polynomial kernel"
  - file: figures/figure_5_1.png
    comment: "Figure 5.1. Correlations by component, Gaussian kernel"
  - file: figures/figure_5_2.png
    comment: "Figure 5.2. Correlations by component, exponential kernel"
  - file: figures/figure_5_3.png
    comment: "Figure 5.3. Correlations by component, Laplace kernel"
  - file: figures/figure_5_4.png
    comment: "Figure 5.4. Correlations by component, sigmoid kernel"
  - file: figures/figure_5_5.png
    comment: "Figure 5.5. Correlations by component, polynomial kernel"
  - file: figures/figure_8_1.png
    comment: "Figure 8.1. Separable samples"
  - file: figures/figure_8_2.png
    comment: "Figure 8.2. Overlapping samples"
  - file: figures/figure_8_3.png
    comment: "Figure 8.3. A sliced response surface"
  - file: results/tables/table_10_1.csv
    comment: "Table 10.1. Four methods, five models"
  - file: results/tables/table_10_2.csv
    comment: "Table 10.2. Outliers in variance"
  - file: results/tables/table_10_3.csv
    comment: "Table 10.3. Their variance varied"
  - file: results/tables/table_10_4.csv
    comment: "Table 10.4. Outliers in mean"
  - file: results/tables/table_10_5.csv
    comment: "Table 10.5. Their mean varied"
  - file: results/tables/table_10_6.csv
    comment: "Table 10.6. Robust covariance"
  - file: results/tables/table_10_7.csv
    comment: "Table 10.7. Robust covariance, outliers"
  - file: results/tables/table_10_8.csv
    comment: "Table 10.8. More predictors"
  - file: results/tables/table_10_9.csv
    comment: "Table 10.9. More predictors, outliers"
  - file: results/tables/table_10_10.csv
    comment: "Table 10.10. The cost C"
  - file: results/tables/table_10_11.csv
    comment: "Table 10.11. The number of slices"
  - file: results/tables/table_11_1.csv
    comment: "Table 11.1. Classes of E. coli"
  - file: figures/figure_11_1.png
    comment: "Figure 11.1. Hardware: one direction"
  - file: figures/figure_11_2.png
    comment: "Figure 11.2. Hardware: two directions"
  - file: figures/figure_11_3.png
    comment: "Figure 11.3. E. coli: two directions"
  - file: figures/figure_11_4.png
    comment: "Figure 11.4. E. coli: three directions"
  - file: figures/figure_11_5.png
    comment: "Figure 11.5. E. coli, no binary predictors: two directions"
  - file: figures/figure_11_6.png
    comment: "Figure 11.6. E. coli, no binary predictors: three directions"
  - file: figures/figure_11_7.png
    comment: "Figure 11.7. E. coli, five classes: two directions"
  - file: figures/figure_11_8.png
    comment: "Figure 11.8. E. coli, five classes: three directions"
  - file: figures/figure_11_9.png
    comment: "Figure 11.9. E. coli, five classes, no binary predictors: two directions"
  - file: figures/figure_11_10.png
    comment: "Figure 11.10. E. coli, five classes, no binary predictors: three directions"
  - file: figures/hilbert_1.png
    comment: "Second paper, Figure 1. Pairs that meet inequality (4)"
  - file: figures/hilbert_2.png
    comment: "Second paper, Figure 2. How often they meet it"
  - file: results/audit.csv
    comment: "Every printed number. Printed beside reproduced"
  - file: results/hilbert/audit.csv
    comment: "Second paper, Section 3. Its two printed numbers"
  - file: results/tables/table_theorems.csv
    comment: "Theorems. Frequency against formula"
  - file: results/claims.csv
    comment: "Claims in words. A measure and a verdict for each"
  - file: results/findings.csv
    comment: "Findings. Each disagreement, erratum, theorem check and claim"
  - file: figures/figure_agreement.png
    comment: "Printed against reproduced numbers"
  - file: results/report.pdf
    comment: "The short typeset account"
  - file: results/report.html
    comment: "All of these. The page for a reviewer"
