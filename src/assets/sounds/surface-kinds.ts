/** Words in a material's name that tell what it sounds like. */
const CLUES = {
  glass: 'glass|window|ice\\b|bottle',
  metal: 'metal|steel|iron\\b|alumin|chrome|brass|copper|grate|vent|duct|chain|ladder|hazard|combine|rust\\b',
  wood: 'wood|timber|plank|bark|crate|cardboard|parquet|oak\\b|pine\\b',
  grass: 'grass|leaves|leaf|foliage|hedge|hay\\b|moss',
  dirt: 'dirt|sand(?!stone)|gravel|mud|snow|soil|clay|blend',
  cloth: 'cloth|carpet|fabric|rug\\b|leather|canvas|paper',
  rubber: 'rubber|tyre|tire\\b',
  plastic: 'plastic|surf\\b',
  flesh: 'flesh|jelly|slime|skin\\b',
  water: 'water',
  stone: 'stone|concrete|brick|rock|cliff|tile|plaster|marble|paving|asphalt|cement',
} as const;

export type SurfaceKind = keyof typeof CLUES;

export const SURFACE_KINDS = Object.keys(CLUES) as SurfaceKind[];

const PATTERNS = SURFACE_KINDS.map((kind) => new RegExp(CLUES[kind]));

/** From a block material or a path such as `nature/blenddirtgrass001`. The file's name counts before its folder's. */
export function findSurfaceKind(material: string): SurfaceKind | undefined {
  for (const part of material.toLowerCase().split(/[\\/]/).reverse()) {
    const words = part.replace(/[^a-z]+/g, ' ');
    const found = PATTERNS.findIndex((pattern) => pattern.test(words));
    if (found >= 0) return SURFACE_KINDS[found];
  }
  return undefined;
}
