import Ramsey.Checker.Check
import Ramsey.Checker.Words
import Ramsey.Examples
import Ramsey.Online.Check
import Ramsey.Online.Examples
import Ramsey.Online.Words
import Ramsey.Scores.Examples
