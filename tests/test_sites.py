import pytest

from pria.sites import domain_of, is_public_suffix


@pytest.mark.parametrize(
    ("site", "domain"),
    [
        ("news.bbc.co.uk", "bbc.co.uk"),
        ("mail.gmx.de", "gmx.de"),
        ("portal.agency.gouv.fr", "agency.gouv.fr"),
        ("someone.blogspot.com", "blogspot.com"),
        ("wiki.team.example", "team.example"),
        ("gov.uk", "gov.uk"),
        ("localhost", "localhost"),
        ("192.0.2.7", "192.0.2.7"),
        ("2001:db8::1", "2001:db8::1"),
    ],
)
def test_a_site_s_domain_is_the_name_that_was_registered(site, domain):
    assert domain_of(site) == domain


def test_a_public_suffix_is_told_from_a_site():
    assert all(map(is_public_suffix, ["com", "co.uk", "gouv.fr", "com.br", "nonsense"]))
    assert not any(map(is_public_suffix, ["bbc.co.uk", "gmx.de", "blogspot.com", "192.0.2.7"]))
