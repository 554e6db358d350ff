"""The Playwright adapter. In-page code is in js/."""
