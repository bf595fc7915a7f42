"""EM for pLSA with its responsibilities written out.

It shares no line with the joint update that `plsa` runs, so the two can be set against each
other. Holding M × N × K numbers makes it fit only for small dense tables.
"""

from collections.abc import Iterator

from .arrays import Array, divide


def em_steps(F: Array, p_w_z: Array, p_z: Array, p_d_z: Array) -> Iterator[Array]:
    """Yield P(w, d), M × N, after each E step and M step from these probabilities, for ever."""
    while True:
        joint = p_w_z[:, None, :] * p_z * p_d_z[None, :, :]
        claimed = F[:, :, None] * divide(joint, joint.sum(axis=2, keepdims=True))
        totals = claimed.sum(axis=(0, 1))
        p_w_z, p_d_z = claimed.sum(axis=1) / totals, claimed.sum(axis=0) / totals
        p_z = totals / totals.sum()
        yield p_w_z * p_z @ p_d_z.T
