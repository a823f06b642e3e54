// The single-file build loads in a tenth of the time of the package's main entry, and comes without types.
declare module 'echarts/dist/echarts.esm.min' {
  export * from 'echarts';
}
