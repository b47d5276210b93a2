export { finishColumn } from '../../assembly/finish';
export { clearColumn, dropBeyond, gather, gatherRaw, readLookups, readNumbers } from './columns';
export { add, clearList, sourceOf, takeBits } from './list';
export { scan } from './scan';
