// The page sorts dropped files by these before it loads any reader, so this file imports nothing.

/** The folders of a game that hold what maps use. */
export const CONTENT_FOLDER = /^(maps|materials|models|sound|scripts)(\/|$)/;

export const GAME_INFO = 'gameinfo.txt';

/** `_legacy.bin` is how Steam names an older Workshop add-on. */
export function isArchive(name: string): boolean {
  return /(\.vpk|\.gma|\.zip|_legacy\.bin)$/i.test(name);
}

export function isVpkPart(name: string): boolean {
  return /_\d{3}\.vpk$/i.test(name);
}

/** Whether the path leads through one of the folders where a game keeps what its player added. */
export function isAddOnPath(path: string): boolean {
  return /(^|[\\/])(custom|addons|downloads?|workshop)[\\/]([^\\/]+[\\/]?){0,4}$/i.test(path);
}
