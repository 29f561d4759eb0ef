deck: trees
topic: pruning
cards:
  - id: pruning-step
    front: What does it mean to prune a tree at an internal node?
    back: >-
      The whole branch below the node is removed, and the node **becomes a leaf** that predicts
      from all of the branch's training points.
    source: ISLP 8.1.1

  - id: pruning-trade
    cloze: Pruning accepts a little more {{c1::bias}} in return for less {{c1::variance}}.
    source: ISLP 8.1.1

  - id: cost-complexity
    front: What does **cost-complexity pruning** minimise?
    back: |
      $$\text{RSS}(T) + \alpha \lvert T \rvert$$

      over the subtrees $T$ of the large tree. $\lvert T \rvert$ counts leaves, so $\alpha$ is the price of one leaf.
    remark: The course notes put the penalty outside the minimum; it belongs inside.
    source: ISLP 8.1.1

  - id: alpha-zero
    front: Which subtree does cost-complexity pruning choose at $\alpha = 0$?
    back: >-
      **The full tree**: leaves are free, so only the RSS counts.
    remark: >-
      The course notes stop there. Strictly, a branch that lowers the RSS by nothing is still
      dropped, as ties go to the smaller tree.
    source: ISLP 8.1.1

  - id: alpha-huge
    front: Which subtree does cost-complexity pruning choose when $\alpha$ is very large?
    back: >-
      The **null tree**: one leaf, which predicts the overall mean. No split saves enough RSS to
      pay for another leaf.
    source: ISLP 8.1.1

  - id: link-strength
    front: In weakest-link pruning, how is the strength of an internal node measured?
    back: |
      By the **rise in RSS per leaf removed**, if collapsing it turns tree $T_0$ into $T_1$:

      $$\frac{\text{RSS}(T_1) - \text{RSS}(T_0)}{\lvert T_0 \rvert - \lvert T_1 \rvert}$$
    source: ISLP 8.1.1; ESL 9.2.2

  - id: weakest-link
    front: Which node does weakest-link pruning collapse next?
    back: >-
      The one with the **smallest** rise in RSS per leaf removed, out of **all** the internal
      nodes, not only those just above two leaves.
    source: ISLP 8.1.1; ESL 9.2.2

  - id: recompute-strengths
    front: Why must link strengths be worked out again after each collapse?
    back: >-
      Every node **above** the collapsed one now has a branch with fewer leaves and a different
      RSS, so its strength has changed.
    source: ESL 9.2.2

  - id: pruning-sequence
    front: What do you get by collapsing the weakest link again and again?
    back: >-
      A **nested sequence** of trees $T_0, T_1, \ldots, T_m$, each a subtree of the one before,
      from the full tree down to the null tree (one leaf).
    source: ISLP 8.1.1

  - id: sizes-skipped
    front: Does the weakest-link sequence hold a tree of every size?
    back: >-
      **Not always.** The weakest link may head a branch of many leaves, which become one leaf in
      a single step.
    source: ESL 9.2.2

  - id: sequence-holds-the-best
    front: How are weakest-link pruning and cost-complexity pruning related?
    back: >-
      For **every** $\alpha$, the subtree with the lowest cost is in the weakest-link sequence. So
      only those few trees need comparing.
    source: ISLP 8.1.1; ESL 9.2.2
