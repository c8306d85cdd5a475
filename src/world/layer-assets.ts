export type AssetKind = 'material' | 'texture' | 'model' | 'sky' | 'sound';

/** A file that a world uses but that could not be had. It never stops the load. */
export interface MissingAsset {
  kind: AssetKind;
  path: string;
  /** Set if the file is there but unreadable. */
  problem?: string;
}

/** A file that a layer uses, and where players would get it from. */
export interface UsedAsset {
  kind: AssetKind;
  path: string;
  /** `packed` travels with the world, `stock` comes with a mounted game, and `local` is on this disk only. */
  origin: 'packed' | 'stock' | 'local' | 'missing';
  /** What asks for it, in words. */
  usedBy: string[];
  /** Set if the file is there but unreadable, which counts as missing. */
  problem?: string;
}
