Feature: Upkeep
  URL: /admin/nursery/plant/

  Background:
    Given I am logged in as keeper

  Scenario: Mark a plant as hardy
    When I tick the checkbox next to "Rue"
    And I choose "Mark as hardy" in Action
    And I press the "Run the selected action" button
    Then I should see "1 plants are now hardy."

  Scenario: Delete a plant
    When I click "Thyme"
    And I click Delete
    And I click "Yes, I'm sure"
    Then I should see "was deleted successfully"
