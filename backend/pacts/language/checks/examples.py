"""A sentence for each sort of check: for the step reference, for a model's prompt, and for the tests."""

from __future__ import annotations

EXAMPLES = {
    "Checks on the address, the title and downloads": (
        "A URL that `is` a path is compared without its host; its query counts only where the step gives one.",
        """Verify the URL starts with "https://"
        Verify the URL ends with "/orders"
        The URL should not contain "signin"
        Verify the URL is "/cart"
        I should be redirected to /cart
        Verify the page title contains "Cart"
        Verify the page title is "Cart - Shop"
        The page should have the title "Cart"
        I should be on the Checkout page
        Verify the Checkout page is displayed
        The Checkout page shows "Total"
        Verify a new tab opens
        Verify the downloaded file is named "report.csv"
        Verify the downloaded file name ends with ".xlsx"
        A PDF file should be downloaded
        Verify the downloaded file contains "Total"
        Verify no file is downloaded
        Verify "report.csv" was downloaded""",
    ),
    "Checks on toasts and messages": (
        "A message counts if it is there now, or came and went since the last action. "
        "It [answers for one action only](specs.md#when-a-check-is-believed).",
        """Verify a toast says "Saved"
        Verify the notification "Saved" appears
        A "Saved" toast should not appear
        "Saved" is shown in a toast
        I should see a toast saying "Saved"
        Verify no toast says "Failed"
        Verify no error is shown
        Verify an error message is displayed below the Email field
        Verify a success message is shown
        Verify the alert says "Are you sure?"
        An error appears saying "Required"
        The system displays the message "Saved\"""",
    ),
    "Checks on counts": (
        "A count is exact unless the step says `at least`, `at most`, `more than` or `fewer than`. Header rows are not counted.",
        """Verify there are 2 "Cancel" buttons
        Verify at least 3 results are shown
        I should not see any results
        Verify "In stock" appears 4 times
        Verify all checkboxes are checked
        Verify none of the checkboxes are selected
        Verify the number of rows is 4
        Verify the Orders table has 4 rows""",
    ),
    "Checks on text, values and states": (
        "Text matches whole words and numbers, whatever its case. `is` compares the whole value; `shows` and `contains` look within it. "
        "`shows` does not take words that their sentence denies or qualifies, a figure that is struck out, or a command in a record; `contains` does. "
        "Each check is negated by `not`, `no longer` or `never`.",
        """The page shows "Thank you"
        I should not see "Error"
        Verify "Desk lamp" is visible in the Basket section
        Verify the Save button is hidden
        Wait for the dialog to close
        Wait until "Ready" appears
        Verify the row for "Bo" has a Delete button
        Verify the table headers are "Name" and "Owner"
        Verify "Wales" is selected in Region
        The Region dropdown should have "Wales" selected
        The Express checkbox should not be checked
        Verify the Email field has focus
        Verify the Total is "$8.00"
        Verify the Total is at least 20
        Verify the Reference starts with "SO-"
        Verify the Town field has the value "Leeds"
        Verify the dialog is titled "Edit job"
        Verify the Status column for "Order 1" shows "Shipped\"""",
    ),
    "Checks on every record": (
        "[Checks on lists](lists.md) has their rules, and those of the next three sections.",
        """Verify every row shows "Paid"
        Each card has a name, a price and a Book button
        Every product costs less than $20
        No row in the Orders table has the status "Overdue"
        Not every row shows "Paid"
        Verify the Status column shows only "Paid"
        Only recipes tagged "vegan" are shown
        A price is shown on each card""",
    ),
    "Checks on order": (
        "Numbers, money and dates go by value.",
        """Verify the Price column is sorted from lowest to highest
        The products are sorted by name, Z to A
        Reviews are listed newest first
        The rows are not sorted by Town
        Verify "Al" comes before "Bo"
        "Al" is at the top of the list""",
    ),
    "Checks on change": (
        "A value is held against the page before the last action.",
        """Verify the Stock decreases by 1
        The number of rows goes up by one
        The Total is unchanged
        The Balance is 10 less than "${before}"
        The Total equals the sum of the Price column""",
    ),
    "Checks on tables and downloaded files": (
        "A table under a check is its [expected rows](lists.md#expected-rows).",
        """Verify the table has the columns Name, Town and Age
        The Orders table has exactly the columns "Number" and "Total" in that order
        The downloaded file has the columns Item and Amount
        The downloaded file has 3 rows
        The downloaded file has a row for "Taxi" whose Amount is 18.00
        The downloaded file's "owner.name" is "Bo\"""",
    ),
    "Checks on attributes": (
        "A tooltip is a title, or what the page marks as a tooltip when the pointer is on the element. "
        "A link's target is compared as a URL is. Pictures are `<img>` elements, and there must be one.",
        """Verify the Plot field has the placeholder "14B"
        The Terms link points to "/legal/terms"
        The Save button has the tooltip "Save the draft"
        The logo has the alt text "Home"
        The Password field is masked
        There are no broken images
        The URL has the parameter "page" set to "2\"""",
    ),
    "Checks on the browser": (
        "Cookies and storage are the current site's. `No console errors` covers the whole test so far, and counts a request that failed; "
        "`no JavaScript errors` does not count one.",
        """Verify the cookie "theme" is "dark"
        The "basket" cookie is not set
        Local storage has "draft" set to "yes"
        Session storage is empty
        There are no console errors
        There are no JavaScript errors""",
    ),
    "Checks on requests": (
        "[Requests](requests.md) has their rules.",
        """Verify the response status is 201
        The response's "name" is "North bed"
        The response has the field "owner.id"
        The response's "beds" has 3 items
        The response contains "North"
        Exactly one request was sent to "api/holds"
        No POST request was sent to "api/holds\"""",
    ),
    "Checks on mail": (
        "They need a [mailbox](mail.md).",
        """I should receive an email with subject "Your order"
        An email is sent to "${inbox}"
        No email is sent
        The email is from "shop@example.com"
        The email contains "Thank you"
        The Total in the email is "$8.00\"""",
    ),
}


def sentences(lines: str) -> list[str]:
    return [line.strip() for line in lines.splitlines()]
