deck: trees
topic: in-practice
cards:
  - id: easy-to-explain
    front: Why are trees easy to explain to someone who is not a statistician?
    back: >-
      A tree can be **drawn as a flow chart**, and its chain of yes/no questions is close to how
      people make decisions.
    source: ISLP 8.1.4

  - id: awkward-data
    front: Which two awkward kinds of data do trees handle with little preparation?
    back: >-
      **Qualitative (categorical) predictors**, with no dummy variables, and **missing values**,
      through surrogate splits.
    source: ISLP 8.1.4; ESL 9.2.4

  - id: main-weakness
    front: What is the main weakness of a single tree?
    back: >-
      **High variance.** Changing a few training rows may change an early split, and with it
      everything below. So one tree often predicts less well than other methods.
    source: ISLP 8.1.4

  - id: ensembles
    front: Which three methods predict better by combining many trees?
    back: >-
      **Bagging, random forests and boosting.** The price is that the result is no longer one
      readable tree.
    source: ISLP 8.1.4, 8.2

  - id: shape-of-the-fit
    cloze: >-
      Over two predictors, the fitted surface of linear regression is {{c1::one sloped plane}};
      that of a regression tree is {{c2::flat steps, one on each box}}.
    source: ISLP 8.1.3

  - id: when-tree-wins
    front: When does a regression tree beat linear regression?
    back: >-
      When the true relationship has **jumps, thresholds or interactions**. In an *interaction*,
      the effect of one predictor depends on another.
    source: ISLP 8.1.3

  - id: when-linear-wins
    front: When does linear regression beat a regression tree, and why?
    back: >-
      When the response follows something **close to a straight line**. A tree needs many steps to imitate one slope, and it
      has the higher variance.
    source: ISLP 8.1.3

  - id: tree-against-knn
    front: >-
      K-nearest neighbours (KNN) can also fit a pattern that is not a straight line. Give two
      advantages of a tree over it.
    back: |
      - A tree can be **read** as rules.
      - It does not need the predictors on the **same scale**.
    source: ISLP 8.1.4

  - id: no-scaling
    front: Why does a tree not need standardised inputs?
    back: >-
      A split never compares two predictors with each other. Shifting or stretching one of them
      **moves its cutpoints along with the data**, so the predictions stay the same.
    source: ISLP 8.1.1

  - id: who-needs-scaling
    front: Trees do not need standardised inputs. Name models that do.
    back: >-
      **K-nearest neighbours**, which measures distances, and models fitted by **gradient
      descent**: neural networks, and linear regression when it is fitted that way.
    source: Course lab

  - id: how-each-is-read
    cloze: >-
      To interpret a linear regression you read its {{c1::coefficients}}; to interpret a tree you
      follow its {{c1::flow chart of questions}}.
    source: ISLP 8.1.3

  - id: log-a-predictor
    front: You replace a positive predictor by its log and grow the tree again. What changes?
    back: >-
      The training points are **split just as before**, since their order is kept. But the
      midpoints move, so a new point between two training values may change sides.
    remark: The course notes say that scale is irrelevant; that is exact for linear rescaling.
    source: ISLP 8.1.1

  - id: training-mean
    front: Which mean and standard deviation should standardise the validation and test sets?
    back: >-
      Those of the **training set**, so that a given value means the same to the model in all
      three sets.
    remark: The course lab scales each set by its own; do not copy that.
    source: Course lab
