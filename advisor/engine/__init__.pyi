# The doors, and the results that they give. Each is imported on first use, so a plain hint needs no NumPy.
from .blas import one_blas_thread as one_blas_thread
from .cancelling import cancel_this_thread_by as cancel_this_thread_by
from .cancelling import cancelled_by as cancelled_by
from .cancelling import stop_if_cancelled as stop_if_cancelled
from .net.chances import Chances as Chances
from .net.chances import Rated as Rated
from .net.chances import Recall as Recall
from .net.hopes import Hopes as Hopes
from .net.learner import Learner as Learner
from .net.net import Net as Net
from .net.thinker import Thinker as Thinker
from .planner.planner import Plan as Plan
from .planner.planner import Planner as Planner
from .planner.planner import Status as Status
from .solver.shortener import Shortener as Shortener
from .solver.solver import Solver as Solver
from .solver.solver import Verdict as Verdict
