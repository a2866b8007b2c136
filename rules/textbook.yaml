# The textbook weights: round numbers, chosen from the wording of the nine tips.
# A line's score is the sum of its points. Each weight's range stands after its comment.
version: 3
tips_off: []  # such as [4, 9]

# Used when the order of the stock is known, or is being noted on a first pass.
known_stock:
  tip1:  # Look before you draw
    each_move: -0.5            # each card moved: not every move is useful (-5 to -0.05)
    redeal: -10                # using up a redeal, where they are limited (-40 to 0)
  tip2:  # Aces and twos go up
    low_from_column: 3         # an ace or two up from a column (1 to 15)
    low_from_waste: 2          # an ace or two up from the waste (0.5 to 15)
    playable_in_reach: 2       # each more stock card that surfaces and plays (0 to 10)
    ready_in_reach: 0.5        # each more stock card that surfaces and can go up (0 to 10)
    card_in_reach: 0.5         # each more stock card that surfaces at all (0 to 5)
    card_buried: -0.5          # each more stock card that does not surface (-8 to 0)
    locked_in: -2              # each more of those with no playable card before it (-10 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2        # a safe card up from a column (1 to 15)
    safe_from_waste: 2         # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -2           # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -0.5           # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -1              # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 1             # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 0.5      # each more unseen card that would have a move (0 to 8)
    by_shared_place: -1        # turning a card by taking a place that its twin may need (-15 to 0)
    follows_on: 1              # each more stock card that plays after another has (0 to 10)
    displaced: -1              # each more card with no place, whose twin has one (-10 to 0)
  tip5:  # Columns before waste
    waste_to_column: -2        # a waste card to a column (-15 to -0.2)
    twin_unseen: -5            # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -4           # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -0.5        # a waste card placed: each unseen card that must go up first (-5 to 0)
    twin_far_from_home: -1     # the same for its unseen twin (-5 to 0)
    high_card_out: 0.5         # a waste card played: each rank above the ace (0 to 3)
  tip6:  # Turn cards up
    turn_card: 10              # turning up a card (5 to 40)
    by_unsafe_play: -1         # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 3            # each other card that can be turned up afterwards (0 to 15)
    turn_up_near: 1            # each card that one more waste play would turn up (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 2          # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 2         # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 2         # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -2     # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -1          # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -3          # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 1          # emptying a column for a waiting king (0.2 to 15)

# Used when it is not. A card passed over then is passed over every time, so more is played.
unknown_stock:
  tip1:  # Look before you draw
    each_move: -0.5            # each card moved: not every move is useful (-5 to -0.05)
    redeal: -10                # using up a redeal, where they are limited (-40 to 0)
    place_now: 7               # a waste card to a column before a blind draw (0.5 to 20)
    waste_up_now: 6            # a waste card up before a blind draw (0.5 to 20)
    column_up_now: 3           # an unsafe column card up before a blind draw (0 to 15)
  tip2:  # Aces and twos go up
    low_from_column: 3         # an ace or two up from a column (1 to 15)
    low_from_waste: 2          # an ace or two up from the waste (0.5 to 15)
    shifts_threes: -1          # a waste play that shifts the threes (-10 to 0)
    early_in_pass: -1          # a waste play, by the share of the pass to come (-10 to 0)
    shifted_already: -3        # a waste card placed when the threes have shifted by one (-20 to 0)
    undoes_shift: -6           # a waste play that puts the threes back as they were (-25 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2        # a safe card up from a column (1 to 15)
    safe_from_waste: 2         # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.5         # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -0.5           # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -1              # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 2             # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 0        # each more unseen card that would have a move (0 to 8)
    by_shared_place: -1        # turning a card by taking a place that its twin may need (-15 to 0)
  tip5:  # Columns before waste
    waste_to_column: -2        # a waste card to a column (-15 to -0.2)
    twin_unseen: -2            # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -3           # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: 0           # a waste card placed: each unseen card that must go up first (-5 to 0)
    high_card_out: 0.5         # a waste card played: each rank above the ace (0 to 3)
  tip6:  # Turn cards up
    turn_card: 20              # turning up a card (5 to 40)
    by_unsafe_play: -1         # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 3            # each other card that can be turned up afterwards (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 2          # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 2         # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 2         # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -1     # a king placed, with no queen to take (-15 to 0)
    king_shut_out: 0           # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -3          # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 1          # emptying a column for a waiting king (0.2 to 15)

# Used instead of both when five redeals or fewer are left. Each draw is then a decision.
few_redeals:
  tip1:  # Look before you draw
    each_move: -0.5            # each card moved: not every move is useful (-5 to -0.05)
    redeal: -10                # using up a redeal, where they are limited (-40 to 0)
    place_now: 7               # a waste card to a column before a blind draw (0.5 to 20)
    waste_up_now: 6            # a waste card up before a blind draw (0.5 to 20)
    column_up_now: 3           # an unsafe column card up before a blind draw (0 to 15)
    last_pass: 5               # a waste play on the last pass (0 to 25)
    pass_to_come: -1           # a waste card to a column: each redeal left (-10 to 0)
  tip2:  # Aces and twos go up
    low_from_column: 3         # an ace or two up from a column (1 to 15)
    low_from_waste: 2          # an ace or two up from the waste (0.5 to 15)
    playable_in_reach: 2       # each more stock card that surfaces and plays (0 to 10)
    ready_in_reach: 0.5        # each more stock card that surfaces and can go up (0 to 10)
    card_in_reach: 0.5         # each more stock card that surfaces at all (0 to 5)
    card_buried: -0.5          # each more stock card that does not surface (-8 to 0)
    locked_in: 0               # each more of those with no playable card before it (-10 to 0)
    shifts_threes: -1          # a waste play that shifts the threes (-10 to 0)
    early_in_pass: -1          # a waste play, by the share of the pass to come (-10 to 0)
    shifted_already: 0         # a waste card placed when the threes have shifted by one (-20 to 0)
    undoes_shift: 0            # a waste play that puts the threes back as they were (-25 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2        # a safe card up from a column (1 to 15)
    safe_from_waste: 2         # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.5         # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -0.5           # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -1              # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 2             # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 0        # each more unseen card that would have a move (0 to 8)
    by_shared_place: -1        # turning a card by taking a place that its twin may need (-15 to 0)
    follows_on: 0              # each more stock card that plays after another has (0 to 10)
    displaced: 0               # each more card with no place, whose twin has one (-10 to 0)
  tip5:  # Columns before waste
    waste_to_column: -2        # a waste card to a column (-15 to -0.2)
    twin_unseen: -2            # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -3           # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: 0           # a waste card placed: each unseen card that must go up first (-5 to 0)
    twin_far_from_home: 0      # the same for its unseen twin (-5 to 0)
    high_card_out: 0           # a waste card played: each rank above the ace (0 to 3)
  tip6:  # Turn cards up
    turn_card: 20              # turning up a card (5 to 40)
    by_unsafe_play: -1         # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 3            # each other card that can be turned up afterwards (0 to 15)
    turn_up_near: 1            # each card that one more waste play would turn up (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 2          # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 2         # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 2         # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -1     # a king placed, with no queen to take (-15 to 0)
    king_shut_out: 0           # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -3          # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 1          # emptying a column for a waiting king (0.2 to 15)
