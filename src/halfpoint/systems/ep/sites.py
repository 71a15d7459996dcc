"""The site update."""

from halfpoint.arrays import Records
from halfpoint.compiled import inner
from halfpoint.systems.ep.records import add, fuse, read, times, write


@inner
def revise_sites(games: Records, links: Records, evidence: Records, c: float, rate: float) -> None:
    """Move each site by `rate` of the way to the one that gives its game the tilted moments.

    Let the cavity be N(m, C), and Z(m) the probability of the result under it. With the
    `evidence` g = ∇ ln Z and K = −∇² ln Z, taken from (u, v) to (θw, θb) by the chain rule, the
    tilted distribution has

        mean = m + C·g        covariance = C − C·K·C

    (Seeger, 2005). Dividing that normal by the cavity leaves a site with the precision

        P = (K⁻¹ − C)⁻¹

    and with the slope g at the tilted mean. A site's slope s is kept at the present posterior
    mean, which is m + C·s. There the new site has the slope

        s′ = g + P·C·(g − s).
    """
    for k in range(len(games)):
        site, link, found = games[k].site, links[k], evidence[k]
        u, v = times(found.curvature, link.a, c)
        s, t = times(found.curvature, link.b, c)
        write(found.curvature, (link.a * u + c * v, link.b * u + c * v, link.b * s + c * t))
        xx, xy, yy = precision = fuse(found.curvature, link.cavity, -1.0)
        dx = link.a * found.slope.x + c * found.slope.y - site.slope.x
        dy = link.b * found.slope.x + c * found.slope.y - site.slope.y
        x, y = times(link.cavity, dx, dy)
        site.slope.x += rate * (dx + xx * x + xy * y)
        site.slope.y += rate * (dy + xy * x + yy * y)
        add(site.curvature, read(site.curvature), -rate)
        add(site.curvature, precision, rate)
