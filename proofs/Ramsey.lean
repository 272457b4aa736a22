import Ramsey.Checker.Check
import Ramsey.Checker.Words
import Ramsey.Examples
