deck: trees
topic: missing-values
cards:
  - id: scoring-with-gaps
    front: Some rows have no value for $X_j$. Which rows are used to score a split on $X_j$?
    back: >-
      **Only those in which $X_j$ is observed.** The other rows are not thrown away: they still
      count for the predictors that they do have.
    source: ESL 9.2.4

  - id: surrogate
    front: What is a **surrogate split**?
    back: >-
      A backup split on **another predictor**, used for a row that lacks the predictor of the
      main (*primary*) split.
    source: ESL 9.2.4

  - id: choosing-surrogates
    front: How are a node's surrogate splits ranked?
    back: >-
      By how well they **mimic the primary split**: how many rows they send to the same side.
      The response plays no part.
    remark: >-
      The course notes call them the second and third best splits. They are not the runners-up
      at predicting the response.
    source: ESL 9.2.4

  - id: routing-with-gaps
    front: A row reaches a node but lacks the predictor that the node asks about. Where does it go?
    back: >-
      It follows the **best-ranked surrogate for which it has a value**.
    source: ESL 9.2.4

  - id: no-surrogate-left
    front: A row lacks a node's predictor and every surrogate's too. Where does it go?
    back: To the side that took **more training rows**. So every row reaches a leaf.
    source: ESL 9.2.4

  - id: when-surrogates-work
    front: When do surrogate splits make up well for a missing value?
    back: >-
      When the predictors are **strongly related**, so that another one can send rows nearly the
      same way as the missing one.
    source: ESL 9.2.4
