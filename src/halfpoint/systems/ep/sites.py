"""The site update."""

from halfpoint.arrays import Records
from halfpoint.compiled import inner
from halfpoint.systems.ep.records import add, fuse, read, times


@inner
def revise_sites(games: Records, cavities: Records, evidence: Records, rate: float) -> None:
    """Move each site by `rate` of the way to the one that gives its game the tilted moments.

    Let the cavity be N(m, C), and Z(m) the probability of the result under it. With the
    `evidence` g = ∇ ln Z and K = −∇² ln Z, the tilted distribution has

        mean = m + C·g        covariance = C − C·K·C

    (Seeger, 2005). Dividing that normal by the cavity leaves a site with the precision

        P = (K⁻¹ − C)⁻¹

    and with the slope g at the tilted mean. A site's slope s is kept at the present posterior
    mean, which is m + C·s. There the new site has the slope

        s′ = g + P·C·(g − s).
    """
    for k in range(len(games)):
        site, cavity, found = games[k].site, cavities[k].covariance, evidence[k]
        uu, uv, vv = precision = fuse(found.curvature, cavity, -1.0)
        du, dv = found.slope.x - site.slope.x, found.slope.y - site.slope.y
        u, v = times(cavity, du, dv)
        site.slope.x += rate * (du + uu * u + uv * v)
        site.slope.y += rate * (dv + uv * u + vv * v)
        add(site.curvature, read(site.curvature), -rate)
        add(site.curvature, precision, rate)
