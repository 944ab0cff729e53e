from tests.guard.rights import ACCOUNTS, form, post
from tests.support.push_service import BROWSER_KEYS

PAGES = {
    "both": [
        form("/push", ACCOUNTS, endpoint="https://web.push.apple.com/a", **BROWSER_KEYS),
        post("/push/stop", ACCOUNTS),
    ]
}
