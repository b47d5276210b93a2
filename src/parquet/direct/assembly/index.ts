export { findDistinct } from './dictionary';
export { countFlags, dropNulls, packFlags } from './levels';
export { floatRange, intRange, markUsed, toLongs } from './numbers';
export { pack } from './packing';
export { snappy, unsnappy } from './snappy';
