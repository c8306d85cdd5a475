// Importing `zod` itself on demand would put all of it, with its 50 locales, in the chunk that every page starts with.
export * from 'zod';
