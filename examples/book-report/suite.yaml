# Marks book reports with a rubric. It needs a judge:
#
#   saiten run examples/book-report/suite.yaml --judge MODEL
cases: reports.csv
graders:
  - rubric:
      threshold: 0.7 # 21 of 30
      criteria:
        - name: content
          levels:
            10: Gives the writer's own view, and backs it with scenes from the book.
            7: Gives a view, with little from the book to back it.
            4: Only retells the story.
            0: Shows no sign of having read the book.
        - name: expression
          levels:
            10: Varied sentences that lead from one point to the next.
            7: Clear, but plain or repetitive.
            4: Hard to follow in places.
            0: Cannot be followed.
        - name: spelling
          levels:
            10: No misspelt word.
            7: One or two misspelt words.
            4: Three to five.
            0: More than five.
