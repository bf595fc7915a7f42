"""A start for pLSA that leaves little to luck."""

import numpy as np
from scipy.sparse import csr_array

from samefit.factorization.arrays import Factors


def svd_start(F: csr_array, K: int) -> Factors:
    """C and H from the leading singular vectors of F, after Boutsidis and Gallopoulos.

    The first k columns serve as a start for k topics. The counts are weighted by tf-idf, so that
    neither a common word nor a long document takes a vector to itself.
    """
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.utils.extmath import randomized_svd

    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(F.T).T
    U, _, Vt = randomized_svd(weighted, min(K, *F.shape), n_iter=4, random_state=0)
    V = Vt.T

    def mass(sign: int) -> np.ndarray:
        return np.linalg.norm((sign * U).clip(0), axis=0) * np.linalg.norm(
            (sign * V).clip(0), axis=0
        )

    # A vector's sign is arbitrary, so keep the side of it that holds more.
    signs = np.where(mass(1) >= mass(-1), 1, -1)
    C, H = (np.pad((signs * X).clip(0), ((0, 0), (0, K - len(signs)))) for X in (U, V))
    return C + C.mean(), H + H.mean()
