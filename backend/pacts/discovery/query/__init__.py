"""Finding, as a query over the page. It gathers every element that a step's words could mean, with the evidence for each."""
