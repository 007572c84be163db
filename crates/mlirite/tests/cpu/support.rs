use fastrand::Rng;
use mlirite::{
    Context, Result,
    cpu::Pipeline,
    execution::{AnyBuffer, Compiler, ElementType, Engine, Lowering, Target},
    ir::Module,
};

/// Numbers of any element type, in row-major order.
#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub element: ElementType,
    pub shape: Vec<usize>,
    pub values: Vec<f64>,
}

macro_rules! conversions {
    ($($element:ident: $rust:ty),*) => {
        impl Array {
            fn to_buffer(&self) -> AnyBuffer {
                let bytes: Vec<u8> = match self.element {
                    $(ElementType::$element => self.values.iter().flat_map(|&it| (it as $rust).to_ne_bytes()).collect(),)*
                    other => panic!("no test has {other:?}"),
                };
                AnyBuffer::new(self.element, &self.shape, &bytes).unwrap()
            }

            fn of(buffer: &AnyBuffer) -> Self {
                let bytes = buffer.as_bytes();
                let values = match buffer.element() {
                    $(ElementType::$element => bytes.as_chunks().0.iter().map(|&it| <$rust>::from_ne_bytes(it) as f64).collect(),)*
                    other => panic!("no test has {other:?}"),
                };
                Self { element: buffer.element(), shape: buffer.shape().to_vec(), values }
            }
        }
    };
}

conversions!(F32: f32, F64: f64, I8: i8, I16: i16, I32: i32, I64: i64);

impl Array {
    pub fn from_fn(element: ElementType, shape: &[usize], mut value: impl FnMut(&[usize]) -> f64) -> Self {
        let (mut values, mut index) = (Vec::new(), vec![0; shape.len()]);
        for _ in 0..shape.iter().product() {
            values.push(value(&index));
            for (counter, &size) in index.iter_mut().zip(shape).rev() {
                *counter = (*counter + 1) % size;
                if *counter != 0 {
                    break;
                }
            }
        }
        Self { element, shape: shape.to_vec(), values }
    }

    /// Returns small integers, whose sums are exact in any order.
    pub fn integers(rng: &mut Rng, element: ElementType, shape: &[usize]) -> Self {
        Self::from_fn(element, shape, |_| rng.i8(-5..=5).into())
    }

    pub fn offset(&self, index: &[usize]) -> usize {
        index.iter().zip(&self.shape).fold(0, |offset, (index, size)| offset * size + index)
    }

    pub fn at(&self, index: &[usize]) -> f64 {
        self.values[self.offset(index)]
    }
}

pub fn name(element: ElementType) -> String {
    format!("{element:?}").to_lowercase()
}

/// Spells a tensor type, in which `None` is dynamic.
pub fn tensor(shape: impl IntoIterator<Item = Option<usize>>, element: &str) -> String {
    let sizes: String = shape.into_iter().map(|size| size.map_or("?x".into(), |size| format!("{size}x"))).collect();
    format!("tensor<{sizes}{element}>")
}

/// Returns the host, and those with narrower vectors whose code it runs.
pub fn targets() -> Vec<Target> {
    let host = Target::host();
    let older =
        [("haswell", "avx512f"), ("x86-64-v2", "avx2")].into_iter().filter(|(_, newer)| host.has_feature(newer));
    let older: Vec<_> = older.map(|(cpu, _)| Target::new("", cpu, "").unwrap()).collect();
    [vec![host], older].concat()
}

pub fn compile_for(text: &str, pipeline: Pipeline, target: Target) -> Engine {
    let context = Context::new();
    let compiler = Compiler::new().lowering(pipeline).target(target).threads(3);
    Module::parse(&context, text).and_then(|it| compiler.jit(&it)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn compile(text: &str) -> Engine {
    compile_for(text, Pipeline::new(), Target::host())
}

pub fn both_pipelines(text: &str) -> [Engine; 2] {
    [Pipeline::new(), Pipeline::untuned()].map(|pipeline| compile_for(text, pipeline, Target::host()))
}

/// Returns the tuned module in the llvm dialect.
pub fn lowered(text: &str) -> String {
    let context = Context::new();
    let mut module = Module::parse(&context, text).unwrap();
    Pipeline::new().lower(&mut module, &Target::host()).unwrap();
    module.to_string()
}

/// Calls a function of tensors, and checks that it leaves them as they were.
pub fn call(engine: &Engine, function: &str, arguments: &[&Array]) -> Result<Vec<Array>> {
    let mut buffers: Vec<_> = arguments.iter().map(|argument| argument.to_buffer()).collect();
    let before: Vec<_> = buffers.iter().map(|buffer| buffer.as_bytes().to_vec()).collect();
    let results = unsafe { engine.dynamic_function(function)?.call(&mut buffers) };
    assert!(
        buffers.iter().zip(before).all(|(buffer, before)| buffer.as_bytes() == before),
        "{function} wrote an input"
    );
    Ok(results?.iter().map(Array::of).collect())
}
