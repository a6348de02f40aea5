"""What was learnt from each site. A site's name goes in the body, and never in an address."""

from typing import Annotated

from fastapi import APIRouter, Body

from pria.assistant.history import sites
from pria.daemon.routes.dependencies import ContextDep, DaemonDep
from pria.model.sites import ListedSite, SiteReport, SiteRule

router = APIRouter(prefix="/sites", tags=["sites"])

Site = Annotated[str, Body(embed=True, max_length=4096)]


@router.get("")
def list_sites(context: ContextDep) -> list[ListedSite]:
    return sites.list_sites(context)


@router.post("/report")
def report_on(site: Site, context: ContextDep) -> SiteReport:
    return sites.report_on(context, site)


@router.put("/rule")
def set_rule(
    site: Site, rule: Annotated[SiteRule, Body()], daemon: DaemonDep, context: ContextDep
) -> SiteReport:
    """The rule "never" erases what came from the site."""
    sites.set_rule(context, site, rule)
    if rule != "never":
        daemon.jobs.start("scan")
    return sites.report_on(context, site)
