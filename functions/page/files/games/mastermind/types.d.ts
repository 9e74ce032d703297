type CodeMove = Schemas["MastermindMove"];
/** In a replay, a guess also says whose it is. */
type Guess = Schemas["ScoredGuess"] & { player?: string };
/** A replay draws a game from less than the API's whole state. */
type CodeState = Partial<Omit<Schemas["MastermindState"], "guesses">> &
  Pick<Schemas["MastermindState"], "pegs" | "colors"> & { guesses: Guess[] };
type CodeHint = Schemas["MastermindHint"];
