spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @main(%x: f32) -> f32 "Inline|Pure" {
    %cell = spirv.Variable : !spirv.ptr<f32, Function>
    spirv.Store "Function" %cell, %x ["Volatile"] : f32
    %root = spirv.GL.Sqrt %x : f32
    %less = spirv.FOrdLessThan %x, %root : f32
    spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|UniformMemory>
    spirv.ReturnValue %root : f32
  }
}
