type Direction = "up" | "down" | "left" | "right";
type SlideMove = { slide: Direction };
type SlideState = { tiles: number[][]; moves: number };
type SlideHint = { move: SlideMove; solution: Direction[]; optimal: boolean };
