"""The id and the sentence of each mistake that can be made in more than one assignment."""

ARGMAX_FOR_MAX = (
    "argmax-for-max",
    "The target uses the index of the best next action where it needs that action's value.",
)
INTEGER_TABLE = (
    "integer-table",
    "The table holds integers, so every new value is cut down to a whole number.",
)
MAX_STARTS_AT_ZERO = (
    "max-starts-at-zero",
    "The search for the maximum starts from 0, so it is wrong when every value is negative.",
)
NO_FINAL_UPDATE = (
    "no-final-update",
    "The last step of each episode gets no update, so its reward is never learned.",
)
REWARD_LEFT_OUT = (
    "reward-left-out",
    "The reward is missing from the target, which is only the discounted next value.",
)
SUM_NOT_MEAN = (
    "sum-not-mean",
    "The terms are added up, but the sum is not divided by their number.",
)
TAKES_WORST_ACTION = (
    "takes-worst-action",
    "It takes the action with the lowest value, not the highest.",
)
TARGET_USES_SAME_ACTION = (
    "target-uses-same-action",
    "The target looks up the action that was just taken in the next state, as in Q[s_next, a].",
)
TRANSITION_ORDER = (
    "transition-order",
    "A transition is (s, a, r, s_next, terminated): the reward comes before the next state.",
)
TRANSITIONS_REVERSED = (
    "transitions-reversed",
    "The transitions are taken from last to first, but they must be taken in order.",
)
TRANSITION_ORDER_SYMPTOM = (
    r"(?s)\A(?=.*(Index|Type|Key)Error)"
    r".*\w, ?\w+, ?((?=\w*(next|prime|new))\w+|s[2p_]), ?r\w*,"
)
