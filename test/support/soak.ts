/** How many seeded rounds a test plays: all of them under `SOAK=1`, and otherwise few enough to keep the suite quick. */
export const rounds = (usual: number, soak: number) => (process.env.SOAK ? soak : usual);
