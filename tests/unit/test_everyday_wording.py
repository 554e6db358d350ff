"""Steps as a person writes them who looks at the page and has never seen the grammar. ` // ` parts the steps of a test."""

import pytest
from pacts.language.refusals import NotUnderstoodError
from pacts.language.sentence import Sentence
from pacts.report.plan import in_words
from planned import planned

READ = {
    "the forms of feature files and manual test cases": [
        ("Tick the checkbox to agree to the terms", "check checkbox [terms]"),
        ("Remove the Late tag", "click [Remove Late]"),
        ("Verify page 2 is the current page", 'assert page "2"'),
        ("Switch the view to Month", "select [Month]"),
        ('Verify "app.js" is listed under src', 'assert text [src] "app.js"'),
        ("Then the current page is the Loans page", 'assert page "Loans"'),
        ("Do not fill in the Name, just click Create", "clear [Name]; click [Create]"),
        ("As a guest, visit /loans", 'goto "/loans"'),
        ('Mark the radio "By post"', "check [By post]"),
        ('Select Branch as "North" from dropdown', 'select [Branch] "North"'),
        ('Click on a link with text "Fees"', "click link [Fees]"),
        ('Click at "Fees" link', "click link [Fees]"),
        ("In the Loans panel, press Remove all (see TC-7)", "click [Remove all] in (Loans panel)"),
        (
            'Given the porter has signed in using email "bo@x.test" and password "${PASSWORD}"',
            'login "bo@x.test" "${PASSWORD}"',
        ),
        ('When the porter searches with keyword "atlas"', 'search [search] "atlas"'),
        ("Verify success message - Loan was renewed", 'assert message any "Loan was renewed"'),
        ('It should show "Too late" as error message', 'assert message error "Too late"'),
        ('Then the borrower receives a confirmation stating "Renewed"', 'assert message any "Renewed"'),
        ('Then "bo@x.test" should have 1 new email', 'assert mail ==1 (email to "bo@x.test")'),
        ('A mail titled "Due" arrives in my inbox', 'assert mail received (email with the subject "Due")'),
        ("Scroll all the way up", "scroll top"),
        ("Give the page a moment to load", "wait"),
        ('Then ".shelf" should contain a ".book" element', 'assert visible [.book] in (".shelf")'),
        ('Choose "Yes" from the "Renew" radio buttons', 'select [Renew] "Yes"'),
        ('The text "Due" should appear 1 time', 'assert count [Due] == "1"'),
        ("User should able to view Loan Details", 'assert text "Loan Details"'),
        ('I finally click the "Save" button', "click button [Save]"),
        ('Change the tab to "Fees"', "click tab [Fees]"),
        ('Go to "Fees" via Account menu', "click [Fees] in (Account menu)"),
        ("All the cards come with a Lend link", "assert each card every (Lend link)"),
        ('"North" should not be an option within "Branch"', 'assert visible not [North] in ("Branch" dropdown)'),
        ("North is one of the options in the Branch dropdown", "assert visible [North] in (Branch dropdown)"),
        ('There are "2" error messages', 'assert count [error message] == "2"'),
    ],
    "what a page says needs no quotation marks where its ends are plain": [
        ("Notice says 2 loans moved to the Archive", 'assert message any "2 loans moved to the Archive"'),
        ("Expect the message Successful renewal", 'assert message any "Successful renewal"'),
        ("Loan was successfully saved is displayed", 'assert text "Loan was successfully saved"'),
        ('The message shows up in the thread: "On my way"', 'assert text [thread] "On my way"'),
    ],
    "a value is typed and sought whole": [
        (
            "Change the title to Hello again // I expect to see Hello again in the list",
            'assert text list "Hello again"',
        ),
        ("Set the role to Read only", 'fill [role] set "Read only"'),
        ("Type In stock as the column name", 'fill [column name] "In stock"'),
        ("Choose Mark as spam", "select [Mark as spam]"),
        ("The page must not contain NaN or undefined", 'assert text not "NaN"; assert text not "undefined"'),
        ("Type DELETE into the Name box", 'fill field [Name] "DELETE"'),
        ("Set Stage to To be decided", 'fill [Stage] set "To be decided"'),
        ("Choose Last week from the Period dropdown", 'select dropdown [Period] "Last week"'),
        ("Click On hold", "click [On hold]"),
        ("Enter Hi there! in the Name field", 'fill field [Name] "Hi there!"'),
        ("Give the project the name Oak Mill", 'fill [name] "Oak Mill"'),
        ("The progress reads 1 / 3 files viewed", 'assert value [progress] contains "1 / 3 files viewed"'),
    ],
    "a chatty or a terse voice": [
        ("Okay, first I go to Loans", "click [Loans]"),
        ("The Town ought to be Leeds", 'assert value [Town] equals "Leeds"'),
        ("Then I bump the quantity up to 2", 'fill [quantity] set "2"'),
        ("Pause button gone", "assert visible not button [Pause]"),
        ('Then the user should see page title "Loans"', 'assert title contains "Loans"'),
        ("no error banner", "assert message not error"),
    ],
    "a name may open the sentence": [
        ("Atlas is marked Paused", 'assert value row [Atlas] contains "Paused"'),
        ("Costa is not in the table", "assert visible not [Costa] in (table) vague"),
        ("Cork should be the first row", 'assert value #1 row equals "Cork"'),
        ("Approve Bo Dale's comment // His row shows Done", 'assert value row [Bo Dale] contains "Done"'),
    ],
    "a deed that is one button": [
        ("Re-run the maps-east job", "click [Rerun] near (maps-east job)"),
        ("Acknowledge the alert about disk space", "click [Acknowledge] near (alert about disk space)"),
        ("Move the Maps block up", "click [Move up] near (Maps block)"),
        ("Mark all as read", "click [Mark all as read]"),
        ("Accept the house rules", "check checkbox [house rules]"),
        ("Click Delete // Answer Yes, delete all", "click [Yes, delete all] in (dialog)"),
        ("Click Restart and clear outputs", "click [Restart and clear outputs]"),
    ],
    "a value and its field": [
        ("Use Spare keys as the subject", 'fill [subject] set "Spare keys"'),
        ("Make Bo Dale the owner", 'fill [owner] set "Bo Dale"'),
        ("Filter by the brand Oak Mill", 'select [brand filter] "Oak Mill"'),
    ],
    "a verb that a record's button has": [
        ("Join the #maps channel", "click [Join] near (#maps channel)"),
        ("Check in Bo Dale", "click [Check in] near (Bo Dale)"),
        ("Freeze the card ending in 4417", "click [Freeze] near (card ending in 4417)"),
        ("Confirm the booking", "click [Confirm booking]"),
        ('Answer Yes to "Was it late?"', 'fill [Was it late?] set "Yes"'),
    ],
    "more that is said of a record is one more claim": [
        (
            'The first row is "Atlas", with a fee of 4',
            'assert value #1 row equals "Atlas"; assert value [fee] in (first row) equals "4"',
        ),
        (
            'The table has a row "Atlas" with the shelf Maps',
            'assert visible row [Atlas] in (table); assert value [shelf] in (row for "Atlas") equals "Maps"',
        ),
        (
            'Only "Atlas" is listed, with Late selected',
            'assert count row == "1"; assert value #1 row contains "Atlas"; assert state [Late] checked',
        ),
    ],
    "a clause may leave out what the last one said": [
        (
            'Town should be "Leeds" and County "York"',
            'assert value [Town] equals "Leeds"; assert value [County] equals "York"',
        ),
        (
            'The row "Atlas" has the stage "Late" and the owner "bo"',
            'assert value [stage] in (row "Atlas") equals "Late"; assert value [owner] in (row "Atlas") equals "bo"',
        ),
        (
            'The menu should have "Loans" but no longer "Fines"',
            'assert value menu contains "Loans"; assert value not menu contains "Fines"',
        ),
        ("Click Actions and then Delete", "click [Actions]; click [Delete]"),
        ('Check that "Atlas" is in the results // Check that "Flora" is not', 'assert text not [results] "Flora"'),
        (
            'Verify the table has 2 rows // Verify that they are "Atlas" and "Flora"',
            'assert text table "Atlas"; assert text table "Flora"',
        ),
    ],
    "a word points back at what an earlier step named": [
        ('The first result is "Atlas" // Click that result', "click [Atlas]"),
        (
            'Enter "x" in "Current password" // Click Save // I replace that password with "y"',
            'fill [Current password] set "y"',
        ),
        (
            'An "Edit loan" form appears with the Town "Leeds" // In that form I change Fee to "4"',
            'fill [Fee] in ("Edit loan" form) set "4"',
        ),
        ('Click the + in front of "Maps" // "Atlas" appears under it', 'assert text [Maps] "Atlas"'),
        (
            'Tick the checkbox beside Town and change the value to "York"',
            'check checkbox near (Town); fill field near (Town) set "York"',
        ),
        (
            'The heading says "Loans (3)" // Type "x" in the box under that heading',
            'fill field under ("Loans (3)" heading) "x"',
        ),
        (
            'Verify that a card for Atlas appears // Verify that this card reads "Late"',
            'assert value card [Atlas] contains "Late"',
        ),
        ('I see a card for Atlas // The card says "Late"', 'assert value card [Atlas] contains "Late"'),
    ],
    "a login may ask for more than two things": [
        ("Sign in as bo / fern-7 with N1 as the branch", 'fill [branch] "N1"; login "bo" "fern-7"'),
        (
            "Enter username bo, password fern-7 and branch N1",
            'fill [username] "bo"; fill [password] "fern-7"; fill [branch] "N1"',
        ),
    ],
    "a claim has many everyday wordings": [
        ('Expect the page to say "Due" and to list "Atlas"', 'assert text "Due"; assert text "Atlas"'),
        ("The cell prints 10.5", 'assert value cell contains "10.5"'),
        ("The results include maps_2 // Click that result", "click [maps_2]"),
        ("The table has no loans in it", 'assert count [loans] in (table) == "0"'),
        ('Check that the list has a comment by "Bo"', 'assert visible [comment] near ("Bo" in the list)'),
        ('I see an error that mentions "fee"', 'assert message error "fee"'),
        ('Check that "Atlas" has gone', 'assert text not "Atlas"'),
        (
            "I see sections for art and poetry",
            "assert visible section [art] vague; assert visible section [poetry] vague",
        ),
        (
            'Only two loans remain, "Atlas" and "Flora"',
            'assert count [loans] == "2"; assert text "Atlas"; assert text "Flora"',
        ),
        ("The header shows 5 under Loans", 'assert value [Loans] in (header) contains "5"'),
        ("The Lend dialog is on the Dates tab", "assert visible dialog [Lend]; assert state tab [Dates] checked"),
        ('The page shows the title "Atlas"', 'assert title equals "Atlas" or assert text "Atlas"'),
    ],
    "a record's number is not its position": [
        ("Tick the checkboxes for loans 7 and 8", "check checkbox near (loan 7); check checkbox near (loan 8)"),
        ("Tick rows 7 and 8", "check [row 7]; check [row 8]"),
    ],
    "what a page says is its words": [
        ("The page says No late loans", 'assert text "No late loans"'),
        ("The counter reads 1 of 4 selected", 'assert value [counter] contains "1 of 4 selected"'),
        ("The preview shows the text Fee due: 4.00 EUR", 'assert value [preview] contains "Fee due: 4.00 EUR"'),
    ],
    "a place after a list is that of each": [
        (
            'Untick "Maps" and "Art" under "Shelves"',
            'uncheck [Maps] under ("Shelves"); uncheck [Art] under ("Shelves")',
        ),
    ],
    "a role may be a label": [
        ("Administrator should be unchecked", "assert state not [Administrator] checked"),
        ("The user holds Ctrl and clicks map.png", "click [map.png] Control"),
    ],
    "each thing of a list says for itself whether it is there": [
        (
            'The table has a column "Fee" and no column "Town"',
            "assert visible column [Fee] in (table); assert visible not column [Town] in (table)",
        ),
        ('The log shows "Lent" and no LOAN_LATE event', 'assert text [log] "Lent"; assert text not [log] "LOAN_LATE"'),
        (
            "There is no Renew button and no Return button",
            "assert visible not button [Renew]; assert visible not button [Return]",
        ),
        (
            "I see a Renew button and no Return button",
            "assert visible button [Renew]; assert visible not button [Return]",
        ),
    ],
    "a place may point back": [
        ('Click "maps" // Check that "north" appears under it', 'assert text [maps] "north"'),
        ('There is a heading "Due" // "Atlas" is listed under that heading', 'assert text heading [Due] "Atlas"'),
        (
            "Click Renew in the row of Atlas // Wait until its status is Out again",
            'assert value [status] in (row of Atlas) equals "Out"',
        ),
    ],
    "a name may be said to be one": [
        ('Check that a shelf named "Maps" is listed', 'assert visible [Maps] "shelf named Maps"'),
        ('The table should have just one book, "Atlas"', 'assert count [book] in (table) == "1"; assert text "Atlas"'),
        ("The table has a row for Atlas with 7 copies", 'assert value row [Atlas] in (table) contains "7 copies"'),
    ],
    "a note needs no verb": [
        ('Toast "Saved" shown', 'assert message toast "Saved"'),
        ("Dialog gone", "assert visible not dialog"),
        ('Notice reads "Saved"', 'assert message any "Saved"'),
    ],
    "all after the colon is the value": [
        ("Replace the text in the editor with: delete from loans", 'fill textarea "delete from loans"'),
    ],
    "a bare value follows its caption": [
        ("Name it Late loans", 'fill [name] "Late loans"'),
        ("Call the shelf Maps 2031", 'fill [name] "Maps 2031"'),
        ("Enter the title Spring sale", 'fill [title] "Spring sale"'),
        ("Enter the username bo and the email bo@example.test", 'fill [username] "bo"; fill [email] "bo@example.test"'),
        ("Enter Maps for Walkers as the shelf name", 'fill [shelf name] "Maps for Walkers"'),
        ("Fill in Al for the first name and Dale for the last name", 'fill [first name] "Al"; fill [last name] "Dale"'),
        ("Give her the Clerk role", 'fill [role] set "Clerk"'),
    ],
    "a value keeps its own grammar": [
        ("Write Salt and pepper in Notes", 'fill [Notes] "Salt and pepper"'),
        ("Write: Back in May, all being well.", 'fill focused append "Back in May, all being well."'),
        (
            "In the Notes box type Anyone in for tea at four? and press Enter",
            'fill field [Notes] "Anyone in for tea at four?"; press "Enter"',
        ),
        (
            "Type SELECT id FROM loans WHERE town = 'Leeds' into the editor",
            "fill textarea \"SELECT id FROM loans WHERE town = 'Leeds'\"",
        ),
    ],
    "a label may read like steps": [
        ("Click Save and return to list", "click [Save and return to list]"),
        ("Click Yes, cancel it", "click [Yes, cancel it]"),
        ("Choose Continue as guest", "select [Continue as guest]"),
        ("Click More, then Edit single copy", "click [More]; click [Edit single copy]"),
        ("Choose Last 7 days", "select [Last 7 days]"),
        ("Choose Delete from Bulk actions", 'select [Bulk actions] "Delete"'),
        ("Click Save and click Close", "click [Save]; click [Close]"),
    ],
    "whoever clicks in one step is the tester in the others": [
        ("The curator clicks Loans // The curator opens Atlas", "click [Atlas]"),
        ('The editor clicks Save // The editor shows "Late"', 'assert value textarea contains "Late"'),
        ("The clerk is Bo Dale", 'assert value [clerk] equals "Bo Dale"'),
    ],
    "a figure that cannot be counted is written": [
        ("The Atlas tile shows 18 days left", 'assert value card [Atlas] contains "18 days left"'),
        ("The toolbar says 3 selected", 'assert value toolbar contains "3 selected"'),
        ("The table shows 3 rows", 'assert count row in (table) == "3"'),
    ],
    "a word points back at a bare name": [
        ("Atlas is listed // Click Renew in its row", 'click [Renew] in (row for "Atlas")'),
        ("Drag Atlas to Out // I see it in the Out column", 'assert text column [Out] "Atlas"'),
    ],
    "a bare word in a list is a name where a noun would have an article": [
        ("The list shows bo", 'assert value list contains "bo"'),
        ("I see a row Q-7 for Wren", "assert visible row [Q-7] near (Wren)"),
        ('"Atlas" is listed and marked "Late"', 'assert text "Atlas"; assert value row [Atlas] contains "Late"'),
    ],
    "a capital marks a caption or a value": [
        ('Next tick now shows a time of "2:00"', 'assert value [Next tick] contains "2:00"'),
        ("Check that the Shelf of the book is gardening", 'assert value [Shelf] near (book) equals "gardening"'),
        ("Select TEXT as the Field type", 'select [Field type] "TEXT"'),
    ],
    "the site and the page may name a part of themselves": [
        ('The site menu has a link "Loans"', "assert visible link [Loans] in (site menu)"),
    ],
    "what a message says is no claim of its own": [
        ("A message says that the loan was changed", "assert message any saying, in other words: the loan was changed"),
    ],
    "a field has others beside it, and none in it": [
        (
            'Type "Atlas" into the first Title field // Enter "2" as its Copies',
            'fill [Copies] near (first Title field) "2"',
        ),
    ],
    "any one of several quoted values will do": [
        (
            'Verify the Stage is "Out" or "Late"',
            'assert value [Stage] equals "Out" or assert value [Stage] equals "Late"',
        ),
        ('I see "A", "B" or "C"', 'assert text "A" or assert text "B" or assert text "C"'),
        ('I do not see "A" or "B"', 'assert text not "A"; assert text not "B"'),
    ],
    "a kind may come before a name in lower case": [("Click button renew all", "click button [renew all]")],
    "a place ends where a step begins": [
        ('On Step 2 tick "Maps", then click Next', "check [Maps] in (Step 2); click [Next] in (Step 2)"),
    ],
    "a slip of the fingers is put right where nothing else fits": [
        ('I shoud see "Atlas"', 'assert text "Atlas"'),
        ("Clcik Renew", "click [Renew]"),
        ("When I click a renew button", "click button [renew]"),
        ('Enter "Zoë" in Name (accented letter)', 'fill [Name] "Zoë"'),
        ("Type shoud into Notes", 'fill [Notes] "shoud"'),
    ],
    "a record has values, each under its caption": [
        ("The Atlas row has a fee of 4", 'assert value [fee] in (Atlas row) equals "4"'),
        ('The "Atlas" row shows a price of 9.95', 'assert value [price] in ("Atlas" row) equals "9.95"'),
        ('Check that "Atlas" has the status on-loan', 'assert value [status] near ("Atlas") equals "on-loan"'),
        ('The row for "Atlas" has ID 5', 'assert value [ID] in (row for "Atlas") equals "5"'),
        ('The "Atlas" row shows bo under Lent To', 'assert value [Lent To] in ("Atlas" row) contains "bo"'),
        (
            'The "Atlas" row does not show 3 in the Copies column',
            'assert value not column [Copies] in ("Atlas" row) contains "3"',
        ),
        ('The Atlas row has the shelf "Maps"', 'assert value [shelf] in (Atlas row) contains "Maps"'),
        ('"Atlas" is assigned to bo', 'assert value [assigned to] near ("Atlas") equals "bo"'),
        ('The book "Atlas" costs 12', 'assert value [priced at] in (book "Atlas") equals "12"'),
        ('The shelf facet shows 8 next to "Maps"', 'assert value [Maps] in (shelf facet) equals "8"'),
        ('The loan "Atlas" has the tag late', 'assert value [tag] in (loan "Atlas") contains "late"'),
        (
            "Q7 appears in the table with the status pending",
            'assert value [status] near (Q7 in the table) equals "pending"',
        ),
        ("The table lists Q7 with role reader", 'assert value [role] near (Q7 in the table) equals "reader"'),
        ('The list has an "Atlas" entry with "Due soon"', 'assert value row [Atlas] in (list) contains "Due soon"'),
        (
            'In the list of loans, Loan 2 is marked "Late"',
            'assert value row [Loan 2] in (list of loans) contains "Late"',
        ),
        ("The row for Atlas is dated 2031-03-04", 'assert value row [Atlas] contains "2031-03-04"'),
    ],
    "a word in lower case is a value where the caption makes it one": [
        ('The status of "Atlas" is overdue', 'assert value [status] near ("Atlas") equals "overdue"'),
        ("The owner is bo", 'assert value [owner] equals "bo"'),
        ('The type of "Atlas" is DATE', 'assert value [type] near ("Atlas") equals "DATE"'),
        ("The Email field contains bo@example.test", 'assert value field [Email] contains "bo@example.test"'),
        ("The fee shown is 1.50", 'assert value [fee] equals "1.50"'),
        ("A discount of 2.00 is shown", 'assert value [discount] equals "2.00"'),
    ],
    "what can only be data needs no quotation marks": [
        ("The table has a row with bo@example.test", "assert visible row [bo@example.test] in (table)"),
        ("Attach the file loan-slip.pdf", 'upload file "loan-slip.pdf"'),
        ("The table shows max_days with the value 25", 'assert value row [max_days] in (table) contains "25"'),
        ("Click the tag #late in the Atlas row", "click [tag #late] in (Atlas row)"),
        ('Type this into the Query box: a = "b, c" and d', 'fill field [Query] "a = "b, c" and d"'),
    ],
    "what the page says may be told in a clause": [
        ("A message says that the loan was renewed", "assert message any saying, in other words: the loan was renewed"),
        ("I am warned that the loan will end", 'assert text "the loan will end"'),
        ('The page is headed "Rules" and mentions 25 days', 'assert visible heading [Rules]; assert text "25 days"'),
        ('The History records "renewed"', 'assert value [History] contains "renewed"'),
    ],
    "a clause may be cut short": [
        ("When librarian user click on the Lend button", "click button [Lend]"),
        ('I should be at URL "loans"', 'assert url ends "/loans"'),
        ("Under Loan she selects Renewable", 'select [Loan] "Renewable"'),
        ('The menu has a link "Help"', "assert visible link [Help] in (menu)"),
        ("Go to [https://shelf.test]", 'goto "https://shelf.test"'),
        ("The default option in the Shelf dropdown is Maps", 'assert selected [Maps] in (Shelf dropdown) "Maps"'),
        (
            '"Atlas" and "Globe" are listed, but not "Map"',
            'assert text "Atlas"; assert text "Globe"; assert text not "Map"',
        ),
        ('"Atlas" should be listed, and "Map" should not', 'assert text "Atlas"; assert text not "Map"'),
        ('Fill in Name with "Bo" and Login Name with bo7', 'fill [Name] set "Bo"; fill [Login Name] set "bo7"'),
        ('Under Loan, type "4" in Days // In the same form, tick Renew', "check [Renew] under (Loan)"),
        ('Scroll to the Motto field // Replace its text with "Read"', 'fill field [Motto] set "Read"'),
    ],
    "a record is told by one of its values": [
        ("Click Renew for the loan made on 2031-03-04", "click [Renew] near (loan made on 2031-03-04)"),
        ("The reader with id 3 is not shown", "assert visible not row [3] in (id column)"),
        ("Click the number in the Shelf column", "click [number] in (Shelf column)"),
        ('The list shows a shelf called "Maps"', 'assert value list contains "Maps"'),
    ],
    "words point back": [
        (
            'Click Edit in the row for "Atlas" // Click Save // In that same row, click Renew',
            'click [Renew] in (row for "Atlas")',
        ),
        ('The status of "Atlas" is overdue // Click Renew in that row', 'click [Renew] in (row for "Atlas")'),
        ('Verify "Atlas" is listed // Click Renew in the same row', 'click [Renew] in (row for "Atlas")'),
        (
            'Type "x" in the search box at the top right // Click the Go button next to it',
            "click button [Go] near (search box)",
        ),
        (
            'The "Atlas" card is shown // Its owner is bo // Its status is open',
            'assert state [status] in ("Atlas" card) expanded',
        ),
        ("Tick Urgent // Click the Save button underneath", "click button [Save] under (Urgent)"),
        ("Click Delete for Atlas // Atlas should disappear from the list", "assert visible not [Atlas] in (list)"),
    ],
    "a deed that names its control is a click on it": [
        ('Close the filter with the ✖ beside the "Shelf" heading', 'click [✖] near ("Shelf" heading)'),
        ('Remove "Atlas" using the bin icon at the end of its row', 'click icon [bin] near ("Atlas")'),
        ("Save the changes with the Keep button", "click button [Keep]"),
        ("Close the dialog with the X in its corner", "close dialog"),
    ],
    "only the answer depends on there being a dialog": [
        (
            "Click Delete and accept the confirmation if one pops up",
            "click [Delete]; if assert visible dialog; answer accept",
        ),
        ("If a confirmation appears, click Yes", "if assert visible dialog; click [Yes]"),
        ("Click Delete and confirm when prompted", "click [Delete]; answer accept"),
    ],
    "a part of the page is known by its side": [
        ("Click Help in the bottom toolbar", "click [Help] in (bottom toolbar)"),
        ("Click Help in the top navigation bar", "click [Help] in (top navigation bar)"),
        ("Click Lend at the top right of the table", "click [Lend] in (table)"),
        ('Select the "Maps" folder on the left', "select [Maps]"),
        ('Click the pencil icon in the corner of the "Atlas" card', 'click icon [pencil] in ("Atlas" card)'),
        ("Click Lend again in the dialog", "click [Lend] in (dialog)"),
    ],
    "a second clause leaves out what the first has said": [
        ('Check that "Atlas" is shown and that "Globe" is not shown', 'assert text "Atlas"; assert text not "Globe"'),
        ("Put 3 in copies and 21 in days", 'fill [copies] "3"; fill [days] "21"'),
        (
            'Check that the list has 5 readers and that "Bo" is among them',
            'assert count [readers] in (list) == "5"; assert text "Bo"',
        ),
        ('Type "x" into Town and confirm with Enter', 'fill [Town] "x"; press "Enter"'),
    ],
    "the value tells which address is meant": [
        ("The address ends with /loans/1", 'assert url ends "/loans/1"'),
        ('The address contains "Mill Lane"', 'assert value [address] contains "Mill Lane"'),
        ('The page is headed "Loans"', "assert visible heading [Loans]"),
    ],
    "a person does more than click and type": [
        ("The user increases the quantity to 3", 'fill [quantity] set "3"'),
        ("The user sorts by Town by clicking the column header", "click columnheader [Town]"),
        ("Use Q7 as the code", 'fill [code] set "Q7"'),
        ("Once the dialog has closed, click Reload", "assert visible not dialog; click [Reload]"),
    ],
    "a caption may follow its value": [
        ("The details show Stage as OPEN", 'assert value [Stage] in (details) equals "OPEN"'),
        ("Loan #12 has High priority", 'assert value [priority] near (Loan #12) equals "High"'),
        ("Bo is shown as the owner", 'assert value [owner] equals "Bo"'),
        ('The "Loans" tile shows the number 12', 'assert value card [Loans] contains "12"'),
        ('I see "Atlas" with a size of 4 KB', 'assert value [size] near ("Atlas") equals "4 KB"'),
        ("Select size M", 'select [size] "M"'),
    ],
    "words point back only as far as a person's do": [
        (
            'Verify the top loan reads "Atlas" // Click Renew at the end of that row',
            "click [Renew] in (end of the top loan)",
        ),
        ('Verify "Atlas" is listed // Tick the checkbox in its row', 'check checkbox in (row for "Atlas")'),
        ('Click "Atlas" // Its owner is bo', 'assert value [owner] equals "bo"'),
        ('Click Edit for "Globe" // Remove "Atlas" using the ✕ in its row', 'click [✕] near ("Atlas")'),
        (
            'Click Edit in the row for "Atlas" // Delete that row with the bin icon',
            'click icon [bin] in (row for "Atlas")',
        ),
        ("Open the notes for Atlas by clicking the pencil icon in its row", "click icon [pencil] in (row for Atlas)"),
    ],
    "words that only colour a place leave it as it is": [
        ('Click anywhere on the row for "Atlas"', "click row [Atlas]"),
        ("Click Help in the menu that drops down", "click [Help] in (menu)"),
        ("Return to Loans through the breadcrumb", "click [Loans] in (breadcrumb)"),
        ('I see "1 of 4" next to the Go button', 'assert text button [Go] "1 of 4"'),
        ('"Late" appears to the right of the Lend button', "assert visible [Late] right (Lend button)"),
        ('Scroll the Towns list until "York" is visible', "scroll [York] in (Towns list) to"),
    ],
    "several things are each a claim": [
        (
            "Verify the Role dropdown offers Reader and Clerk",
            "assert visible [Reader] in (Role dropdown); assert visible [Clerk] in (Role dropdown)",
        ),
        ('Verify there\'s a "Help" link in the header', "assert visible link [Help] in (header)"),
        ("There are 3 loans listed under Overdue", 'assert count [loans] under (Overdue) == "3"'),
        ("Loan #12 should not be in the list", "assert visible not [Loan #12] in (list)"),
        ('Add the tag "new" in the Tags field', 'fill field [Tags] append "new"'),
    ],
    "a row is said to be of its record": [
        ('The first row is for "Atlas"', 'assert value #1 row contains "Atlas"'),
        (
            "A row for Q7 has been added to the table // Its Copies column shows 5",
            'assert value column [Copies] in (row for Q7 in the table) contains "5"',
        ),
        ('"Atlas" appears in the table as Returned', 'assert value row [Atlas] in (table) contains "Returned"'),
        ('"Atlas" should not be among the loans listed', 'assert text not [loans] "Atlas"'),
        ("The Total at the bottom of the table is 98", 'assert value [Total] in (table) equals "98"'),
        ("The Copies field is back to 3", 'assert value field [Copies] equals "3"'),
        ("The Loans heading shows a count of 2", 'assert value heading [Loans] contains "2"'),
        ("The list shows https://shop.test/a", 'assert value list contains "https://shop.test/a"'),
        ("The path is shown as /home/src", 'assert url equals "/home/src"'),
        ('"Atlas" should appear underneath', 'assert text "Atlas"'),
        ("The loans drawer is shown // It contains 2 items", 'assert count item in (loans drawer) == "2"'),
    ],
    "a place has other names": [
        ("Click Next at the foot of the page", "click [Next]"),
        ("Tick the box in front of Atlas", "check checkbox left (Atlas)"),
        ("Click the Loans sub-tab", "click tab [Loans]"),
        ('The right-hand column lists "Atlas"', 'assert value column contains "Atlas"'),
        (
            'Type "a" into the first date box and "b" into the second',
            'fill #1 field [date] "a"; fill #2 field [date] "b"',
        ),
        ("Enter 9 for Hour and 30 for Minute", 'fill [Hour] "9"; fill [Minute] "30"'),
    ],
    "a name that only a page could have given needs no quotation marks": [
        ("maps-large is no longer in the table", "assert visible not [maps-large] in (table)"),
        ("Verify max_size is not listed", 'assert visible not [max_size] "max_size"'),
        ("The maps-large card should be gone", "assert visible not card [maps-large]"),
        ("The home shelf is maps-large", 'assert value [home shelf] equals "maps-large"'),
        ("Open the shelf called maps-south", "click [shelf called maps-south]"),
        ("Click the shelf name maps-north", "click [shelf name maps-north]"),
        ("The table has a max_size row with the value 7", 'assert value row [max_size] in (table) contains "7"'),
        ('I see a card for "atlas"', "assert visible card [atlas]"),
        ('The address contains "shelves:maps"', 'assert url contains "shelves:maps"'),
    ],
    "English joins words too": [
        ("Verify the sign-in prompt is not shown", 'assert visible not [sign-in prompt] vague "sign-in prompt"')
    ],
    "one thing is there and another is not": [
        (
            'The results include "Atlas" but not "Globe"',
            'assert value [results] contains "Atlas"; assert value not [results] contains "Globe"',
        ),
        ('I see "Atlas" and no longer see "Globe"', 'assert text "Atlas"; assert text not "Globe"'),
        (
            'The list shows "Atlas" and no longer shows "Globe"',
            'assert value list contains "Atlas"; assert value not list contains "Globe"',
        ),
    ],
    "a control is named by more than its label": [
        ("Click the Log In button in the form", "click button [Log In] in (form)"),
        ('Replace the editor\'s text with "x"', 'fill [text] near (editor) set "x"'),
        ("Turn the Urgent switch back on", "check switch [Urgent]"),
        ("Click the pin icon on the right-hand edge of the page", "click icon [pin]"),
        ("Go to Loans using the menu on the left", "click [Loans] in (menu)"),
        ('The top of the page says "Hello"', 'assert text "Hello"'),
        ("Verify a loan marked Overdue is listed", "assert visible row [Overdue]"),
    ],
    "a word that the test has entered is a name": [
        ('Type "tom" into Name // I should see tom in the readers table', 'assert text table [readers] "tom"'),
        ('Select "dana" from Owner // dana is not listed under Readers', "assert visible not [dana] under (Readers)"),
    ],
    "a click may be confirmed in the same breath": [
        ('Click "Delete" and confirm', "click [Delete]; answer accept"),
        ("Click Delete in the row for Atlas and confirm", "click [Delete] in (row for Atlas); answer accept"),
        ("Click Review and confirm", "click [Review and confirm]"),
        ('The user opens the Loans tab and sees "Atlas"', 'click tab [Loans]; assert text "Atlas"'),
    ],
    "the kind of a place is not the kind of the thing": [
        ("Go to Readers in the top menu", "click [Readers] in (top menu)"),
        ('Tick "Urgent" above the search box', "check [Urgent] above (search box)"),
        ("Under Format, select the Audio radio button", "select radio [Audio] under (Format)"),
        ('Click the "Loans" item in the sidebar', "click row [Loans] in (sidebar)"),
        ("Click Renew in the row of buttons above the table", "click [Renew] above (table)"),
    ],
    "identifiers are whole names": [
        ("Tick shelf-1 and shelf-2", "check [shelf-1 and shelf-2]"),
        (
            'Verify shelf-1 and shelf-2 both show "Full"',
            'assert value [shelf-1] contains "Full"; assert value [shelf-2] contains "Full"',
        ),
        ("Find the late-fees flag and turn its toggle on", "check switch near (late-fees flag)"),
        ("The header shows the name maps-north", 'assert value header contains "maps-north"'),
        ('The first message has the subject "Lunch"', 'assert value #1 [message] contains "Lunch"'),
        ('"Atlas" appears among the tags', 'assert text [tags] "Atlas"'),
    ],
    "the second claim is cut short": [
        (
            "Atlas and Globe are listed but Chart is not",
            'assert visible [Atlas and Globe] "Atlas and Globe"; assert visible not [Chart] "Chart"',
        ),
        (
            'Verify "Atlas" is in the table and "Globe" isn\'t',
            'assert text table "Atlas"; assert text not table "Globe"',
        ),
        ("Click the Media tab, then the Upload button", "click tab [Media]; click button [Upload]"),
    ],
    "a value may be told by what it was": [
        ("Verify the loan count drops to 4", 'assert value [loan count] equals "4"'),
        ('Verify "Atlas" is back', 'assert text "Atlas"'),
    ],
    "the page's heading is not the page": [
        ("The page heading contains shelf-01", 'assert value heading [page] contains "shelf-01"')
    ],
    "the thing that was opened is what the page is about": [
        ("Click the loans topic // Open its Messages tab", "click tab [Messages]"),
        ('Click on Ann Lee\'s name // Verify her job title is "Clerk"', 'assert value [job title] equals "Clerk"'),
        ('Wait until "a.png" appears in the grid // Click "a.png" // Click it to open the details', "click [a.png]"),
        ('The message with offset 2 has the key "k2"', 'assert value [key] in (message with offset 2) contains "k2"'),
    ],
    "a noun would have an article": [
        ("I see al, bo and cy in the list", 'assert text list "al"; assert text list "bo"; assert text list "cy"'),
        ("The path reads maps", 'assert url contains "maps"'),
        ('The log includes the line "done"', 'assert value [log] contains "done"'),
    ],
    "a dialog is answered in passing": [
        ("Click Delete and answer Yes", "click [Delete]; click [Yes] in (dialog)"),
        ("Click the bin icon and confirm in the dialog", "click icon [bin]; answer accept"),
    ],
    "a change to a given value is that value": [
        ("The loan count goes down to 13", 'assert value [loan count] equals "13"'),
        ("Click the Loans tab, which shows 1", 'click tab [Loans]; assert value tab [Loans] contains "1"'),
        ('"Atlas" is listed there', 'assert text "Atlas"'),
    ],
    "what is its own follows the step before": [
        ("Click Edit below the title // Change its Category to News", 'fill [Category] set "News"'),
        (
            'The "Atlas" row is shown // Click the copy icon in its Actions column',
            'click icon [copy] in (Actions column in the "Atlas" row)',
        ),
        ("Click the Settings cog", "click [Settings cog]"),
        ("The user flips the switch next to Atlas", "toggle switch near (Atlas)"),
    ],
    "a list comes to so many things": [
        ("The grid should only have 5 rows", 'assert count row in (grid) == "5"'),
        ("The table narrows to 2 rows", 'assert count row in (table) == "2"'),
        ('Verify "Atlas" is one of them', 'assert text "Atlas"'),
        ("shelf-2 is not mentioned anywhere on the page", 'assert visible not [shelf-2] "shelf-2"'),
    ],
    "a thing is named in passing": [
        ("Click the eye icon at the top to preview", "click icon [eye]"),
        ('Type "x" in the only field', 'fill field [only] "x"'),
        ("Click the name atlas in the first column", "click [name atlas] in (first column)"),
        ('Add " (2)" to the end of the Title', 'fill [Title] append " (2)"'),
        (
            'Click Renew on the "Atlas" loan // Its status changes to Renewed',
            'assert value [status] in ("Atlas" loan) equals "Renewed"',
        ),
    ],
    "a step reads the same in any voice, and before another step": [
        (
            "Make sure the Lend button is replaced by a Return button",
            "assert visible not button [Lend]; assert visible button [Return]",
        ),
        ("Close the dialog by pressing Escape and click Help", 'press "Escape"; click [Help]'),
        ("Go to Loans using the menu on the left and click Help", "click [Loans] in (menu); click [Help]"),
        (
            'The Atlas row shows "Late" and "Due soon" is shown',
            'assert value row [Atlas] contains "Late"; assert text "Due soon"',
        ),
        (
            'The Atlas row shows "Late" and "Due soon"',
            'assert value row [Atlas] contains "Late"; assert value row [Atlas] contains "Due soon"',
        ),
        ("The row whose id is 42 has status paid", 'assert value [status] in (row whose id is 42) equals "paid"'),
    ],
    '"it" is the nearest thing that the words can be said of': [
        ('Verify "Atlas" is shown in the list // Click it', "click [Atlas]"),
        ("Click Town // Untick Urgent, if it is ticked", "if assert state [Urgent] checked; uncheck [Urgent]"),
        (
            'In the Key box type "a", and in the value box next to it type "b"',
            'fill field [Key] "a"; fill field [value] near (Key box) "b"',
        ),
        ("Go to the Loans tab on her page", "click page [Loans tab on her]"),
    ],
    "a side of a wide thing is in it, and above it is not": [
        ("Click Lend on the right of the toolbar", "click [Lend] right (toolbar)"),
        ('The message "Saved" appears above the table', "assert visible [Saved] above (table)"),
        ("Click the flag icon (Report) in the toolbar", "click icon [flag] in (toolbar)"),
    ],
    "any noun captions a figure": [
        ("The Atlas row has weight 1,450", 'assert value [weight] in (Atlas row) equals "1,450"'),
        (
            '"Atlas" is listed with the pickup point Central',
            'assert value [pickup point] near ("Atlas") equals "Central"',
        ),
        ('Reopen the "Atlas" loan', "click [Atlas]"),
    ],
    "a place of the step before is pointed at without its target": [
        ("Click Renew in the Loans panel // Click Help in that panel", "click [Help] in (Loans panel)")
    ],
    "a label may hold words that would point back": [
        ('Click Edit in the row for "Atlas" // Click Delete this row', "click row [Delete this]"),
        ("Click Edit in the row for \"Atlas\" // Click 'Copy that row'", "click [Copy that row]"),
    ],
    "a record is named once, and then acted on": [
        ('The Atlas row shows "Late" // Click Renew there', "click [Renew] in (Atlas row)"),
        (
            'The Atlas row shows "Late" // Delete it with the bin icon and confirm',
            "click icon [bin] in (Atlas row); answer accept",
        ),
        (
            'The Atlas row shows "Late" // Its "Last lent" column says Never',
            'assert value column [Last lent] in (Atlas row) contains "Never"',
        ),
        ("Open the Loans page via the left nav", "click page [Loans] in (left nav)"),
        (
            "The list has Default and maps-north",
            'assert value list contains "Default"; assert value list contains "maps-north"',
        ),
        ('The table has a new row for "Atlas"', "assert visible row [Atlas] in (table)"),
        ("The Copies value has gone up to 3", 'assert value [Copies] equals "3"'),
        ("I see shelf-1 marked as Full", 'assert value row [shelf-1] contains "Full"'),
        ("The first result costs €89", 'assert value [priced at] in (first result) equals "€89"'),
        ("Q7 is in the list with a term of 30 days", 'assert value [term] near (Q7 in the list) equals "30 days"'),
    ],
    "what is seen is one claim, and what follows it another": [
        (
            'I see "Atlas" in the list, and the Title box is empty',
            'assert text list "Atlas"; assert state field [Title] empty',
        ),
        ("I see a table with 5 loans", 'assert count [loans] in (table) == "5"'),
        (
            "The list shows 2 readers, Ann Lee and Bo Chan",
            'assert count [readers] in (list) == "2"; assert visible [Ann Lee and Bo Chan] "Ann Lee and Bo Chan"',
        ),
        ("The table is down to 4 rows", 'assert count row in (table) == "4"'),
        ('The preview shows "Atlas" on the right-hand side', 'assert value [preview] contains "Atlas"'),
        ('Expect the log to mention "done"', 'assert value [log] contains "done"'),
        ('The "Atlas" line has an Urgent badge // I tick its checkbox', 'check checkbox in ("Atlas" line)'),
        ('Type "Leeds" in the Town filter that has appeared', 'fill [Town filter] "Leeds"'),
    ],
    "the page may be the record's own": [
        ("The ticket is assigned to bo", 'assert value [assigned to] in (ticket) equals "bo"'),
        ("The issue has the status open", 'assert value [status] in (issue) equals "open"'),
        ("The order's total is 12", 'assert value [order\'s total] equals "12"'),
    ],
    "what is listed in a table is a record": [
        (
            "The table lists maps-2.zip // Verify that its size is 110 KB",
            'assert value [size] in (row for "maps-2.zip") equals "110 KB"',
        ),
        ("The first entry has the user bo", 'assert value [user] in (first entry) equals "bo"'),
        (
            "Type db1 for Name, localhost for Host and 5432 for Port",
            'fill [Name] "db1"; fill [Host] "localhost"; fill [Port] "5432"',
        ),
        ("Go to page 2 using the pagination at the bottom", "click [2] in (pagination)"),
        ("The Loans tab shows 5 in brackets", 'assert value tab [Loans] contains "5"'),
        ("Close the dialog using the button at the top right", "close dialog"),
        ("Click Renew on the loan for Ann Lee // Click Return in that row", "click [Return] in (loan for Ann Lee)"),
    ],
    "a confirmation and a cell read the same in the third person": [
        ('The user removes "Atlas" with the bin icon and confirms', 'click icon [bin] near ("Atlas"); answer accept'),
        ('The user clicks "Delete" and confirms', "click [Delete]; answer accept"),
        (
            "The user clicks the number in the Copies column of the Atlas row",
            "click [number] in (Copies column of the Atlas row)",
        ),
    ],
    "a side, a truth value or a noun says it as well": [
        ('I see "Atlas" among the results', 'assert text [results] "Atlas"'),
        ("Select the Maps folder in the sidebar", "select [Maps folder] in (sidebar)"),
        ("Flip the Urgent toggle to False", "uncheck switch [Urgent]"),
        ("Click Maps in the left-hand tree", "click [Maps] in (left-hand tree)"),
        ("Close the help page with the X at the top right", "click [X]"),
    ],
    "a word keeps the job that it has in its sentence": [
        ("the link 'Help' should go to '/help'", 'assert attribute link [Help] link target "/help"'),
        ('Verify the url of link "Help" contains "faq"', 'assert attribute link [Help] link target "faq" (contains)'),
        ('Paste a saved URL into the address bar, e.g. "https://shop.test/loans"', 'goto "https://shop.test/loans"'),
        ("Go to /loans in the browser address bar", 'goto "/loans"'),
        ('Type "Leeds" into the address field', 'fill field [address] "Leeds"'),
        ('Type "7+2" on the keyboard', 'fill focused append "7+2"'),
        (
            'Press "7", "+", "=". Display shows "9"',
            'click [7]; click [+]; click [=]; assert value [Display] contains "9"',
        ),
        ('Verify the loans are sorted by Fee in "ascending" order', "assert order [loans] ascending (by Fee)"),
        ("Select qty 5", 'select [qty] "5"'),
        ('I view the tab "All"', "click tab [All]"),
        ("Enter an invalid ZIP code 11111", 'fill [ZIP code] "11111"'),
        ('Enter a username starting with a digit (e.g. "1bo")', 'fill [username] "1bo"'),
        ('Enter invalid email format (e.g. "bo@")', 'fill [email] "bo@"'),
        ('Verify the body of the last email contains "code"', 'assert text "code" in the email'),
        ('Click the "Renew" link in the last sent email', "click link [Renew] in the email"),
        ('Add "Atlas" to the wishlist', "click [Add Atlas to wishlist]"),
        ('Then the tenant should not see a "Pay" button', "assert visible not button [Pay]"),
        ('Then the candidate ends up on the "Sent" page', 'assert page "Sent"'),
        ('When the landlord follows the "Deposit" link', "click link [Deposit]"),
        ('Click to the button "Send"', "click button [Send]"),
        ('And I click to expand "Fees"', "expand [Fees]"),
        ("On the page that opens, click Finish", "click [Finish]"),
        ('No "Renew" button', "assert visible not button [Renew]"),
        ("The cart should be showing 6.50", 'assert value [cart] contains "6.50"'),
        ('Verify Period is set by default to "Week"', 'assert value [Period] equals "Week"'),
        ("Verify the Fee is lower than it was earlier", "assert change [Fee] decreases"),
        ('Click "+" to increment quantity', "click [+]"),
        ('Verify a heading "Loans" to be visible', "assert visible heading [Loans]"),
        ("Allow the page to fully load", "wait"),
        ("Using Chrome, open /loans", 'goto "/loans"'),
        ("The end user logs out", "click [Log out]"),
        ('Verify "Saved" is shown within 3 seconds', 'assert text "Saved" within 3 s'),
        ('Verify the newly opened window has "Terms"', 'assert tabs; assert text "Terms"'),
        ("Address: 12 High St, Leeds, UK", 'fill [Address] set "12 High St, Leeds, UK"'),
    ],
    "a comma ends a path, and a figure ends a description": [
        (
            'Go to Setup > Payments, "Card" should be selected',
            "click [Setup]; click [Payments]; assert state [Card] checked",
        ),
        ("Sort by Price (High → Low)", 'select [Sort] "Price (High to Low)"'),
        ("Set quantity to 11 and update", 'fill [quantity] set "11"; click [Update]'),
        ("Click Save and update", "click [Save and update]"),
        ("Enter the wrong code 1111", 'fill [code] "1111"'),
        ('Verify Payments, "Pay" is shown', 'assert text "Payments"; assert text "Pay"'),
    ],
    "an example stands for its description alone": [
        ('I should see "Bo Dale" exactly "1" times', 'assert count [Bo Dale] == "1"'),
        ('Enter a long text in the Notes field (e.g., "aaaa")', 'fill field [Notes] "aaaa"'),
        ("Click Renew, which is the blue button", "click [Renew]"),
        ("Open a private page (e.g., Loans or Fines)", "click [Loans]"),
        ('Enter a name that is taken in the system (e.g., "bo")', 'fill [name] "bo"'),
    ],
    "a value keeps its first word": [
        ("Change Access to read only", 'fill [Access] set "read only"'),
        ("Set Access to read only", 'fill [Access] set "read only"'),
        ('Change the title to read "Maps"', 'fill [title] set "Maps"'),
    ],
    "a second step is told from the end of a name": [
        ("Click Renew // **Expected Result**: Navigates to /loans", 'assert url equals "/loans"'),
        ('Select "Always" option on the dropdown and Save', 'select dropdown "Always"; click [Save]'),
        ('Type "a" into the Town field and Save', 'fill field [Town] "a"; click [Save]'),
        ("Click Review and Save", "click [Review and Save]"),
        ("Open Orders and returns", "click [Orders and returns]"),
    ],
    "a label may hold the words of a rule": [
        ("Banana follows Apple", "assert order [Apple] before (Banana)"),
        ('When the landlord follows the "Deposit" link', "click link [Deposit]"),
        ("Verify the dialog automatically should close", "assert visible not dialog"),
        ("Verify the page shows Laptop successfully in the cart", 'assert text [cart] "Laptop"'),
        ("Verify the page no longer shows Bo automatically in the table", 'assert text not table "Bo"'),
        ("Check Allow my profile to be visible", "check [Allow my profile to be visible]"),
        ("Set Permission to Read and update", 'fill [Permission] set "Read and update"'),
        ("Enter Q1. What is your name in the Question field", 'fill field [Question] "Q1. What is your name"'),
        ("Click Save in this dialog", "click [Save] in (this dialog)"),
        ('I should see "404" errors', 'assert message error "404"'),
        ('Choose the email format (e.g. "Plain text")', 'select [email format] "Plain text"'),
        ("Change the label to read urgent", 'fill [label] set "urgent"'),
        ("Verify the Questions and attempts column is shown", "assert visible column [Questions and attempts]"),
        ("Check the Ship to the same address checkbox", "check checkbox [Ship to the same address]"),
        ("Change the role to view only", 'fill [role] set "view only"'),
        ("Go to the Import / Export page", "click page [Import / Export]"),
        ("Clear all filters by clicking Reset", "click [Reset]"),
        ('Enter "Paris" in City, state, or ZIP', 'fill [City, state, or ZIP] "Paris"'),
        ("Click the Share with all button", "click button [Share with all]"),
        ("Tick Notify me of any changes", "check [Notify me of any changes]"),
        ("Enter 5 in the before tax field", 'fill field [before tax] "5"'),
        ("Click How it is made", "click [How it is made]"),
        ("Expand GET /pets/{id}", "expand [GET /pets/{id}]"),
        ("File uploads are disabled", "assert state not [File uploads] enabled"),
        (
            "Verify the Date format dropdown shows DD/MM/YYYY",
            'assert value dropdown [Date format] contains "DD/MM/YYYY"',
        ),
        ("Verify I am on the Buy or sell page", 'assert page "Buy or sell"'),
        ("Tick Terms because I must accept them", "check [Terms]"),
        ("Visibility: Always visible", 'fill [Visibility] set "Always visible"'),
        ("Address: 12 Main St, apt 4, near the park", 'fill [Address] set "12 Main St, apt 4, near the park"'),
        ("After tax: 500", 'fill [After tax] set "500"'),
        ("Verify the Updated column shows 5 minutes ago", 'assert value column [Updated] contains "5 minutes ago"'),
        ('Enter "secret" in the Code field (masked)', 'fill field [Code] "secret"'),
        ("Set Week ending to a Friday (e.g. 2024-01-05)", 'fill [Week ending] set "2024-01-05"'),
        ("Click the Ctrl+K button", "click button [Ctrl+K]"),
        ("In the new tab that opens, click Accept", "switch tab newest; click [Accept]"),
        ("Verify the new tab has the URL /help", 'assert tabs; assert url equals "/help"'),
        ('Verify the newly opened tab has the title "Help"', 'assert tabs; assert title equals "Help"'),
        (
            "Verify the URL of the Privacy Policy link is /privacy",
            'assert attribute link [Privacy Policy] link target "/privacy"',
        ),
    ],
    "a column may be called by a word for data": [
        ("Type phone in the Column name box", 'fill field [Column name] "phone"'),
    ],
    "other ways to log in, to get somewhere and to deny": [
        ("login bo / fern-7", 'login "bo" "fern-7"'),
        ('Sign in as "bo" using "fern-7"', 'login "bo" "fern-7"'),
        ('Do the login with "bo" and password "fern-7"', 'login "bo" "fern-7"'),
        ("Run SQL", "click [Run SQL]"),
        ('The colour of "Atlas" is "red"', 'assert value [colour] near ("Atlas") equals "red"'),
        ('no "Elm Lettings"', 'assert text not "Elm Lettings"'),
        (
            'In the table Entries per Type, the row "Loan" has "7"',
            'assert value row [Loan] in (table Entries per Type) contains "7"',
        ),
        ("Go in Work Pools", "click [Work Pools]"),
        ("back to the Global tab", "click tab [Global]"),
        ("Flip over to the Loans tab", 'switch tab title "Loans" → tab [Loans]'),
        ("I see again the Login button", "assert visible button [Login]"),
    ],
    "the wording of a writer whose English is a second language": [
        ('Control that "Atlas" is in the table', 'assert text table "Atlas"'),
        ('"Atlas" still there', 'assert visible [Atlas] "Atlas"'),
        ("Open the page Statistics from the left menu", "click page [Statistics] in (left menu)"),
        ("Get back to the Loans page", "click page [Loans]"),
        ("Click the icon of the person at the top right", "click icon [person]"),
        ('Type "a" into Search // It must be written "1 row"', 'assert text "1 row"'),
    ],
    "anyone may see, and a site has one home page": [
        ("I access the service home page", "goto"),
        ("Switch the language English to Welsh", 'fill [language] set "Welsh"'),
        ("Then Desk Admin should see the Edit form", "assert visible form [Edit]"),
        ("Confirm deletion in popup", "answer accept"),
        ("Then a PDF is downloaded", 'assert download name "*.pdf"'),
    ],
    "a count, a file and a page are not taken for less": [
        ('I should see "7" companies', 'assert count [companies] == "7"'),
        ('I choose a document named "map.pdf" to upload', 'upload file "map.pdf"'),
        ("Go back to the main page", "click page [main]"),
        ("Switch back to the main page", "switch tab first"),
        ("Leave the other fields empty", "wait"),
    ],
    "a message with a place keeps its record": [
        (
            'Then the entry number 2 should contain message "Lent" in the history page',
            'assert value #2 [entry] in (history page) contains "Lent"',
        ),
        (
            'Verify the first row shows the message "Lent" in the table',
            'assert value #1 row in (table) contains "Lent"',
        ),
        ('Verify the form shows the error "Too long" under Town', 'assert text [Town] "Too long"'),
        ("Log out of account", "click [Log out]"),
    ],
}
REFUSED = {
    "the words leave open what is meant": [
        "Type 6 into Hours // Activity should be set to Repair, so select it",
        "Booking is not in the table",
        "Costa is in the table",
        "Booking is marked Paid",
        "Filter by New York",
        "Stop Postgres",
        "Neither file should be listed",
        "Click Discard // That widget is no longer on the dashboard",
        "The Done column should contain Fix login // The To Do column should not contain it any more",
        "Make me the owner",
        "Expected total: 40",
        "filter value = Rock, then Apply",
        "name: oak-mill instead",
        "heading = Loans",
        "Move the block up",
    ],
    "a task, an outcome after an arrow, or a deed before a colon": [
        "Pay the bill",
        "Type Maps in Title // Save it as a template",
        "Refresh Bo's browser",
        "Withdraw loan → status CLOSED",
        'Untick terms → "Too soon" error',
        'Bo adds a note: "Soon"',
        "Loan status: OPEN after saving",
        "Given I am logged in as Bo Dale",
    ],
    "of two claims, a denial does not say which it denies": ['The first row is not "Atlas", with a fee of 4'],
    "a remark on the search box is no search": ['Search placeholder helpful "Find a loan"'],
    "a list of descriptions is no login": ["Log in as bo with a valid password and a branch"],
    "what is left out would lose its record": ['The stage of "Atlas" is "Late" and the owner "bo"'],
    "it does not say which record, or what value": [
        "Ticket is assigned to bo",
        '"Atlas" is assigned to an agent',
        'Asset appears in the list with status "Free"',
        "The theme is applied",
        "The login is successful",
        'Verify "Atlas" is shown; "Renewed" message; loan appears in list',
        'The status of "Atlas" is correct',
        "Remove all loans with the Clear button",
        "Go back to the page by clicking its title",
        'Click Edit in the row for "Atlas" // Verify "Globe" is listed // In the same row, click Renew',
    ],
    "a capital or a colon is not enough to go by": [
        "Enter Valid Password in the Password field",
        "The table has no row with Bo Dale and overdue fines",
        "Type this line: It is due.",
        "Enter a start and end date (e.g., 01/07 - 03/07)",
        "Go to the mail sent",
        "Apply another filter: Shelf: Maps",
        "Open the home page in portrait mode",
        'Direct access to "/loans" shows "Forbidden"',
        "The basket still contains the previously added items",
        "The page says that the loan works correctly",
    ],
    "it speaks of several things, or is no field and value": [
        'Both rows contain "Atlas"',
        'Nothing new: the Town is still "Leeds"',
    ],
    "it is a check on order": ['The item at the top of the list is "Atlas"'],
    "no step has shown the word to be a name": ['Type "loan" into Search // The loan is in the list'],
    "a plain word may tell of a value, so its denial could not fail": [
        "The Atlas row does not show the phone extension",
        "The format is not readable",
        '"Atlas" is not assigned to anyone',
        "The price is not tax-inclusive",
        "The Atlas row has a green status",
    ],
    "one click does not do all that it says": [
        'Send "Hello" using the Send button',
        "Delete 3 rows with the Delete button",
        "Use Chrome for the test",
        "Leave the page at Home",
    ],
    "it tells of data, and names none": [
        "I see data in the table",
        'Select an image from "Atlas"',
        "Type answer in text area",
        "Remove the product from the cart",
        "Remove the added lamp from the cart",
        "Remove the selected tag",
        "Select size (Small / Medium / Large)",
        "Fill details: Name, Town, Street",
    ],
    "a clause is no part of a label": ["click Lend after scanning the card without warnings"],
    'after a click on a button, "it" is a thing that no step has named': [
        "Click Delete // It is not in the list",
        "Click Delete // I don't see it in the list",
    ],
    "a password ends at its comma": ["Log in as bo, password fern-7, at the desk"],
    "it names no value": ['"Late" is shown in the list with my name'],
    "a field that was just filled is not what is left alone": ['Type "a" into Name // Leave it as Public'],
    "prose is no name, place or value": [
        'Type "Leeds" into the address bar',
        "Open Atlas and tries to delete it",
        "Verify the badge is displayed in pink color",
        "Verify the format of Date is MM/DD/YYYY",
        "Go to the frontend /user/status page",
        "Edge: concurrency, browser crash, slow internet",
        "Case 4: nothing breaks",
        "Input fields: Name: Test Slug: test",
        "Enter that user.name in the Name field",
        "Verify I am on the profile or history page",
        "Select mode (Left / Right / Bottom)",
        "Verify the password is not visible (masked)",
        "Click Undo in the message before it disappears",
        "Verify what is displayed in the list",
    ],
    "a circumstance is no part of a label": [
        "Click Login with both fields empty",
        "Click Add to Cart again on the same product",
    ],
    "an example, a remark or a means hides nothing": [
        "Enter a long text in the Notes field (e.g., 9001 characters)",
        "Open a loan (e.g. Atlas) and he renews it",
        'Go to the desk, execute "renew all"',
        'The page shows the "Help" link, which should lead to the help page',
        "Tap Archive (observe no gap before the name)",
        "Remove all the files by clicking the delete icon",
        'I leave a review titled "Fine" as "bo@example.test"',
        'The Town and County fields show "Leeds" and "Yorkshire"',
    ],
    "an instruction is no value": [
        "Date: Select future date",
        "Balance: amount shown",
        "Edit volume to increase size",
        "Pick 2 minutes from now as the start time",
    ],
    "a second step is no part of a name": [
        "Press Alt+Down four times and watch the sidebar",
        "The user opens Atlas and makes some valid updates",
        "Open a browser and enter https://shop.test",
    ],
    "a claim or a subject is never dropped": [
        "Verify the order lands on the Orders page",
        "Verify the Status dropdown is visible (default value is Open)",
        "Verify the Quantity field is visible (defaults to 1)",
        "Enter a valid quantity 1-10",
        "Enter valid username admin and password secret1",
    ],
    "a word for data is no value elsewhere": [
        "Type phone in the Contact box",
    ],
    "a colour that is not a quoted value is a look": [
        "Verify the colour of the Save button is red",
    ],
    "several boxes are not one, and nobody is not the tester": [
        "Leave the checkboxes for news and offers unchecked",
        "Nobody sees the Edit form",
    ],
    "a style is no text": [
        "The text displays with a line-through style",
    ],
}


def last_line(plan):
    steps = [step for step in plan.steps if step.line == plan.steps[-1].line]
    return "; ".join(in_words(each.action) for step in steps for each in (step, *step.then))


@pytest.mark.parametrize(("steps", "meaning"), [case for listed in READ.values() for case in listed])
def test_the_last_step_is_read(tmp_path, steps, meaning):
    plan = planned(tmp_path, steps)
    assert not plan.errors
    assert last_line(plan) == meaning


@pytest.mark.parametrize("steps", [case for listed in REFUSED.values() for case in listed])
def test_it_is_refused(tmp_path, steps):
    assert planned(tmp_path, steps).errors


@pytest.mark.parametrize("expected", ["Order Total", "invoice for Bo Dale", "The loan is sent to Bo Dale"])
def test_a_name_is_not_picked_out_of_prose(expected):
    with pytest.raises(NotUnderstoodError):
        Sentence(expected, expected=True).actions()


@pytest.mark.parametrize(
    ("step", "value"),
    [
        ("Verify the Code is not OLD", "${OLD}"),
        ('Verify the Code is not "OLD"', "OLD"),
        ("Type OLDER in Code", "OLDER"),
    ],
)
def test_a_remembered_name_in_capitals_needs_no_braces(tmp_path, step, value):
    plan = planned(tmp_path, f"Remember the Code as OLD // {step}")
    assert plan.steps[-1].action.value == value
