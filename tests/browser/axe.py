"""What axe-core makes of a page as it stands."""

from axe_playwright_python.sync_playwright import Axe

# Only colours differ in the dark.
SCHEMES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}
# An entry that is still fading in has no contrast yet.
SETTLE = "document.getAnimations().forEach((each) => each.finish())"


def serious_findings(page):
    found = []
    for scheme, options in SCHEMES.items():
        page.emulate_media(color_scheme=scheme)
        page.evaluate(SETTLE)
        results = Axe().run(page, options={"resultTypes": ["violations"], **options})
        found += [
            (scheme, each["id"], each["nodes"][0]["html"])
            for each in results.response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
    return found
