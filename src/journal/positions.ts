import type { Position } from './frames.ts';

/** The last position of each partition. */
export class Positions {
  private readonly last = new Map<string, Position>();

  constructor(positions: Iterable<Position> = []) {
    this.add(positions);
  }

  set(position: Position): void {
    this.last.set(`${position.partition} ${position.topic}`, position);
  }

  add(positions: Iterable<Position>): void {
    for (const position of positions) this.set(position);
  }

  list(): Position[] {
    return [...this.last.values()];
  }
}
