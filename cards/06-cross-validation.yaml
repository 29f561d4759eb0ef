deck: trees
topic: cross-validation
cards:
  - id: k-fold
    front: What is **K-fold cross-validation** (CV)?
    back: >-
      Divide the rows into K groups, or *folds*. Hold out each fold in turn, fit on the rest, and
      measure the error on the held-out fold. Average the K errors.
    source: ISLP 5.1.3

  - id: choosing-alpha
    front: How is the pruning penalty $\alpha$ chosen?
    back: >-
      By **cross-validation**: take the $\alpha$ with the lowest mean error on the held-out folds.
    source: ISLP 8.1.1

  - id: inside-a-fold
    front: In correct CV for a pruned tree, what is done for each held-out fold?
    back: |
      1. **Grow a new large tree** on the other folds alone.
      2. Prune it at each candidate $\alpha$.
      3. Score each pruned tree on the held-out fold.
    source: ISLP 8.1.1, Algorithm 8.1

  - id: leaky-cv
    front: >-
      You grow and prune trees on all the data, and only then split it into folds to score them.
      What is wrong?
    back: >-
      The held-out rows **helped to choose the splits**, so they are not new to the trees. The CV
      error comes out too low, above all for big trees. Make the folds first.
    source: ISLP 8.1.1, Algorithm 8.1

  - id: not-least-rss
    front: In each CV fold, why not simply keep the subtree with the least training RSS?
    back: >-
      That is **always the full tree**, so nothing would be pruned. Each fold must be pruned at
      every $\alpha$ and judged on its held-out rows.
    remark: The course notes pick the tree with the least RSS in each fold; that is a slip.
    source: ISLP 8.1.1, Algorithm 8.1

  - id: alpha-not-a-tree
    front: Why does CV choose a value of $\alpha$, rather than one particular tree?
    back: >-
      Each fold grows a **different tree**, so there is no one tree to average over. A value of
      $\alpha$ picks out a subtree in every fold.
    source: ISLP 8.1.1, Algorithm 8.1

  - id: final-model
    front: CV has chosen $\alpha$. Which tree do you finally use?
    back: >-
      The tree grown on **all** the training data, pruned at that $\alpha$. The folds' trees are
      thrown away.
    remark: The course notes select a tree by its average test error; what is selected is $\alpha$.
    source: ISLP 8.1.1, Algorithm 8.1
