# conda env create -f environment.yml && conda activate samefit && samefit
name: samefit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.21
  - ipykernel>=6.29
  - ipywidgets>=8.1.5
  - jupyterlab>=4.3
  - matplotlib-base>=3.10.7
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - pillow>=10.4
  - scikit-learn>=1.8
  - scipy>=1.14
  - pip
  - pip:
      - -e .[test]
