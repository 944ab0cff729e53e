"""What axe-core makes of a page as it stands."""

from axe_playwright_python.sync_playwright import Axe

# Only colours differ in the dark.
SCHEMES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


def serious_findings(page):
    found = []
    for scheme, options in SCHEMES.items():
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options={"resultTypes": ["violations"], **options})
        found += [
            (scheme, each["id"], each["nodes"][0]["html"])
            for each in results.response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
    return found
