/** The time and station found around the sentence that was last read, as in `../record.ts`. NaN means none. */
import { isNone } from '../../assembly/bytes';

/** Where a time or a station was found. When a message has several, the highest wins. */
const NO_RANK = 0;
const CONTAINER = 1;
export const PREFIX = 2;
export const SUFFIX = 3;
export const PGHP = 4;
export const TAG = 6;

export let time: f64 = 0;
export let timeRank = 0;
export let sourceStart = 0;
export let sourceEnd = 0;
let sourceRank = 0;
let stampRank = 0;
let stamp: f64 = 0;
let laterStamp: f64 = 0;

export function reset(containerTime: f64): void {
  time = containerTime;
  timeRank = isNone(containerTime) ? NO_RANK : CONTAINER;
  sourceRank = stampRank = NO_RANK;
}

export function offerTime(offered: f64, rank: i32): void {
  if (rank < timeRank) return;
  time = offered;
  timeRank = rank;
}

export function offerSource(start: i32, end: i32, rank: i32): void {
  if (rank < sourceRank || start >= end) return;
  sourceStart = start;
  sourceEnd = end;
  sourceRank = rank;
}

export function sourceLength(): i32 {
  return sourceRank === NO_RANK ? 0 : sourceEnd - sourceStart;
}

/**
 * Offers a Unix time. The first one after the sentence is the time of reception. A second one there, or one before the
 * sentence, is the time at which the message was relayed.
 */
export function offerStamp(offered: f64, rank: i32): void {
  if (stampRank === rank) {
    laterStamp = offered;
    return;
  }
  laterStamp = stampRank === NO_RANK ? f64.NaN : stamp;
  stamp = offered;
  stampRank = rank;
  offerTime(offered, rank);
}

/** The time at which the message was relayed, given the rank of its time of reception. */
export function relayTime(messageRank: i32): f64 {
  return stampRank === NO_RANK ? f64.NaN : stampRank < messageRank ? stamp : laterStamp;
}
