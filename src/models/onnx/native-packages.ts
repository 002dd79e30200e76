/** The npm packages that may hold a native ONNX Runtime. */
export const NATIVE_PACKAGES = {
  /** Of any version, if the user installs it. */
  own: "onnxruntime-node",
  /**
   * Our optional dependency, which is onnxruntime-node 1.17.0 under another name. Every later version has an install
   * script that downloads GPU libraries from outside npm, and the newest is nearly four times as large.
   */
  included: "onnxruntime-cpu",
} as const;
