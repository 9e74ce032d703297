type CodeMove = { guess: string };
type Guess = { code: string; exact: number; near: number; player?: string };
type CodeState = {
  pegs: number;
  colors: string;
  guesses: Guess[];
  rivals?: { name: string; guesses: number }[];
  expires_at?: string | null;
  winner?: string | null;
  secret?: string;
};
type CodeHint = { move: CodeMove; candidates: number | null };
